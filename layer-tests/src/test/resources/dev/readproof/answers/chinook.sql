SELECT billing_country, date_trunc('quarter', invoice_date::timestamptz), sum(total)
FROM invoice GROUP BY 1, 2 ORDER BY 1, 2;
SELECT count(*) FROM invoice WHERE invoice_date < '12/04/22'::text::timestamp OR total > 20;
SELECT a.name, sum(t.milliseconds * interval '1 ms'), avg(t.bytes), max(t.bytes::float4 / 7)
FROM artist a JOIN album USING (artist_id) JOIN track t USING (album_id) GROUP BY 1 ORDER BY 1;
SELECT last_name, age(hire_date, birth_date), hire_date::text, hire_date AT TIME ZONE 'Europe/Oslo'
FROM employee ORDER BY 1
