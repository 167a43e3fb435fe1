-- A TableListing: the tables and views of one schema or of all.
WITH
  -- include chosen
SELECT json_build_object(
  -- include listing
)
