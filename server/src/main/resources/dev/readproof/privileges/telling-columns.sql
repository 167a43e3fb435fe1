-- Columns whose English name suggests a credential or personal data. Values are never read.
-- The last word says what a column holds: token_type and emailQuota are neither. A name that says
-- little, such as key or hash, is read with its table's: api_keys.key.
named_column AS MATERIALIZED (
  SELECT a.attrelid, a.attnum, a.attname, t.typcategory,
    CASE WHEN lower(a.attname) IN ('key', 'hash', 'digest', 'code', 'value')
      THEN c.relname || '_' ELSE '' END || a.attname AS phrase
  FROM pg_catalog.pg_class c
  JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
  JOIN pg_catalog.pg_type t ON t.oid = a.atttypid
  WHERE c.oid >= 16384 AND c.relkind IN ('r', 'p', 'v', 'm', 'f') AND t.typcategory <> 'B'
),

-- Each name is judged once, however many tables have it.
telling_phrases AS MATERIALIZED (
  SELECT jsonb_object_agg(phrase, kind) AS kinds
  FROM (
    SELECT phrase, CASE
      WHEN words ~ ('(^|_)(otp|totp|pin|pin_?code|passcode|cvv|cvc'
        '|(verification|confirmation|activation|reset|otp|mfa|2fa|two_factor|security)_?code)$')
        THEN 'code'
      WHEN words ~ ('^encrypted_|(passw(or)?ds?|passphrase|secrets?|token|ciphertext'
        '|(^|_)(pwd|pw|salt|cred(ential)?s?|jwt|tokens|verifier|h?t?otp|hashed_(key|code|pass|pin)'
        '|(api|private|access|signing|encryption|session|auth|master|secret|ssh|hmac|client|stream'
        '|webhook|licen[cs]e|deploy|activation|recovery|reset|shared)_?keys?'
        '|(backup|recovery|access|invite|auth|authorization)_?codes?|(key|pin|pass|code)_?(hash|digest|crypt)'
        '|(user|account|login|member)s?_(hash|digest))'
        '|^pass|(^|_)(user|smtp|db|admin|auth|ftp|ldap|mail|proxy|encrypted)_pass)'
        '(_?(hash(e[sd])?|digest|salt|b?crypt|enc|encrypted|ciphertext|iv|value|key|code|seed|data'
        '|json|blob|plain|raw|sha[0-9]*|md5|[0-9]+))*$')
        THEN 'credential'
      WHEN words ~ ('(^|_)(e_?mails?|(tele)?phone|mobile|address|street|post(al)?_?code|zip(_?code)?'
        '|(first|last|full|sur|given|family|middle|maiden)_?name|birth(_?date|day)?|dob|ssn'
        '|social_security|passport|(national|tax)_?id|nhs_?number|mrn|diagnosis|salary|iban|gender'
        '|card_?number|credit_?card|ip)'
        '(_?(address|addr|number|no|line|text|code|encrypted|normalized|lower|[0-9]+))*$')
        THEN 'personal' END AS kind
    FROM (SELECT DISTINCT phrase FROM named_column OFFSET 0) each_once,
      lower(regexp_replace(phrase, '([a-z0-9])([A-Z])|[ -]', '\1_\2', 'g')) words
  ) judged
  WHERE kind IS NOT NULL
),

-- A number, a time or an enum is no password or token, though a short code may be a number.
telling_column AS MATERIALIZED (
  SELECT attrelid, attnum, attname, kind <> 'personal' AS is_credential
  FROM (SELECT *, (SELECT kinds FROM telling_phrases) ->> phrase AS kind FROM named_column) c
  WHERE CASE kind
    WHEN 'credential' THEN typcategory NOT IN ('N', 'D', 'T', 'E')
    WHEN 'code' THEN typcategory NOT IN ('D', 'T', 'E')
    ELSE kind = 'personal' END
)
