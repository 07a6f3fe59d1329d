-- Each § is a place that must never be drawn. §
-- PostgreSQL database dump
\restrict §
CREATE ROLE § PASSWORD '§';
CREATE TYPE state AS ENUM ('§');
CREATE TABLE api (
  id int DEFAULT nextval('§') CONSTRAINT § PRIMARY KEY, -- §
  token text /* § */ DEFAULT '§' CHECK (token <> '§') COLLATE "§",
  twice text GENERATED ALWAYS AS (token || '§') STORED,
  body text DEFAULT $$§$$
) TABLESPACE §;
CREATE FOREIGN TABLE db (id int OPTIONS (name '§')) SERVER § OPTIONS (password '§');
CREATE TABLE copied AS SELECT '§' AS word FROM api WHERE token = '§';
CREATE TABLE part PARTITION OF api FOR VALUES IN ('§');
ALTER TABLE api OWNER TO §, ALTER token SET DEFAULT '§', ALTER body TYPE text USING '§';
CREATE UNIQUE INDEX § ON api (token) WHERE token = '§';
COMMENT ON COLUMN api.token IS '§; CREATE TABLE § (§ int)';
CREATE FUNCTION §() RETURNS text AS $$ CREATE TABLE § (§ int); $$ LANGUAGE sql;
DO $$ BEGIN RAISE NOTICE 'CREATE TABLE § (§ int)'; END $$;
INSERT INTO api VALUES (1, E'§\'; CREATE TABLE § (§ int); --');
COPY api (id, token) FROM stdin;
2	§; CREATE TABLE § (§ int);
\.
