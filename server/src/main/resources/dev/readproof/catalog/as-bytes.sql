-- The database's encoding, and a query's answer in it as hexadecimal, which needs no conversion.
SELECT json_build_array(getdatabaseencoding(), encode(convert_to((
/* query */
)::text, getdatabaseencoding()), 'hex'))
