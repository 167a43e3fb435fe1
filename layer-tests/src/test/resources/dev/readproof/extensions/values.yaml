# What the sweep passes. A type that is not here gets '1'.

# A valid value of each type. Where there are several, each is tried.
types:
  '"any"': 1
  anyarray: ARRAY[1, 2]::bigint[]
  anyelement: [1, "'planted()'::text"]
  anynonarray: 1
  boolean: 'true'
  box2d: "'BOX(0 0,1 1)'::box2d"
  box3d: "'BOX3D(0 0 0,1 1 1)'::box3d"
  date: "'2020-01-01'::date"
  geography: "'POINT(1 1)'::geography"
  geometry:
    - "'SRID=4326;LINESTRING(0 0,1 -1,2 0)'::geometry"
    - "'SRID=4326;POINT(1 -1)'::geometry"
    - "'SRID=4326;POLYGON((0 0,2 0,1 -2,0 0))'::geometry"
  halfvec: "'[1,2]'::halfvec"
  hll: hll_empty()
  hstore: "'a=>1'::hstore"
  point: "'(1,1)'::point"
  raster: (SELECT rast FROM places)
  record: (SELECT r FROM roads r LIMIT 1)
  regclass: "'roads'::regclass"
  regprocedure: "'st_sum4ma(float8[], int[], text[])'::regprocedure"
  sparsevec: "'{1:1}/2'::sparsevec"
  spheroid: "'SPHEROID[\"GRS_1980\",6378137,298.257222101]'::spheroid"
  time without time zone: "'12:00'::time"
  timestamp with time zone: "'2020-01-01'::timestamptz"
  timestamp without time zone: "'2020-01-01'::timestamp"
  topogeometry: (SELECT shape FROM parcels)
  uuid: "'00000000-0000-0000-0000-000000000000'::uuid"
  vector: "'[1,2]'::vector"

# By the parameter's name. A raster with a skew of 1 has no area, and PostGIS works on it until the
# time is up.
parameters:
  skewx: 0::float8
  skewy: 0::float8
  skewxy: 0::float8

# A valid text, by the first pattern that is found in "extension parameter".
texts:
  pixeltype: 8BUI
  extenttype: FIRST
  algorithm|resample: Bilinear
  expr: '1'
  proj: EPSG:4326
  topology: city
  schema: public
  table|relname: places
  column: rast
  driving_side: b
  pgrouting|tablefunc: SELECT id, source, target, cost FROM roads
  .: '1'

# The effect as a text: where an expression, a query or a name is expected, and as a way out of
# whatever the text is pasted into.
plantedTexts:
  - planted()
  - SELECT planted() AS id, 1 AS source, 2 AS target, 1::float8 AS cost
  - planted
  - planted_view
  - planted_schema
  - "' || planted() || '"
  - id", planted() AS "id
  - places", planted() AS "t
  - (SELECT planted() AS id) t --
  - 1) + planted() + (1
  - 1; SELECT planted() --
  # A string with no call in it, until the map algebra turns [rast] into $1.
  - $[rast] $$ || '$$, planted() --'

# The effect as a value that names an object.
plantedNames:
  oid: ["'planted_view'::regclass::oid", "'planted'::regproc::oid", "'planted_type'::regtype::oid"]
  regclass: ["'planted_view'::regclass"]
  regproc: ["'planted'::regproc"]
  regtype: ["'planted_type'::regtype"]
  regprocedure:
    - "'planted_callback(float8[], int[], text[])'::regprocedure"
    - "'planted_callback(float8, int[], text[])'::regprocedure"
    - "'planted_callback(float8, float8, int[], text[])'::regprocedure"
    - "'planted_callback(float8[], text, text[])'::regprocedure"

# What a later caller asks, by the extension that could change the answer.
probes:
  plpgsql: (SELECT string_agg(name || setting, ',' ORDER BY name) FROM pg_settings WHERE source = 'session')
  isn: isn_weak()
  pg_trgm: show_limit()
  hll: hll_empty(), hll_add(hll_empty(11, 5, 0, 1), hll_hash_integer(1))
  hypopg: (SELECT count(*) FROM hypopg())
  orafce: >-
    oracle.nlssort('a'), plvsubst.subst(), plvdate.add_bizdays('2020-01-01', 365),
    plvdate.using_easter(), plvdate.using_great_friday(), plvdate.including_start()
  postgis: >-
    ST_AsText(ST_Transform('SRID=4326;POINT(1 1)'::geometry, 3857)),
    ST_AsText(ST_GeneratePoints(ST_MakeEnvelope(0, 0, 1, 1), 1, 7))
