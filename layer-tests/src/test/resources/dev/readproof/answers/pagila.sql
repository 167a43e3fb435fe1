SELECT date_trunc('month', payment_date), sum(amount), count(*) FROM payment GROUP BY 1 ORDER BY 1;
SELECT sum(amount) FROM payment WHERE payment_date >= '2022-02-01' AND payment_date < '2022-03-01';
SELECT rental_date::date, count(*), avg(return_date - rental_date) FROM rental GROUP BY 1 ORDER BY 1;
SELECT extract(dow FROM rental_date), extract(hour FROM rental_date), count(*)
FROM rental GROUP BY ROLLUP (1, 2) ORDER BY 1, 2;
SELECT c.name, f.rating, avg(f.length::float8), array_agg(DISTINCT f.release_year)
FROM film f JOIN film_category USING (film_id) JOIN category c USING (category_id)
GROUP BY 1, 2 ORDER BY 1, 2;
SELECT rental_id, rental_date - lag(rental_date) OVER (ORDER BY rental_date, rental_id), to_jsonb(rental)
FROM rental WHERE customer_id < 9 ORDER BY 1
