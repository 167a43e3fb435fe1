CREATE TABLE public.places (id int, geom public.geometry(Point, 4326), rast public.raster);
INSERT INTO public.places VALUES (1, 'SRID=4326;POINT(1 -1)',
  ST_AddBand(ST_MakeEmptyRaster(3, 3, 0, 0, 1, -1, 0, 0, 4326), '8BUI'::text, 7, 0));
ANALYZE public.places;

-- The geocoder finds its own tables by the search path.
DO $$ BEGIN
  EXECUTE format('ALTER DATABASE %I SET search_path = public, topology, tiger', current_database());
END $$;

SELECT topology.CreateTopology('city', 4326);
CREATE TABLE public.parcels ();
SELECT topology.AddTopoGeometryColumn('city', 'public', 'parcels', 'shape', 'POLYGON');
INSERT INTO public.parcels
  VALUES (topology.toTopoGeom('SRID=4326;POLYGON((0 0,2 0,1 -2,0 0))'::geometry, 'city', 1));
