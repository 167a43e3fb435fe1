package dev.readproof.layers.ast.functions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BodyTest {
  /** Those of the bodies that get a STABLE wrapper of their VOLATILE function refused. */
  private static List<String> refused(String language, String... bodies) {
    return Stream.of(bodies)
        .filter(
            body -> {
              Catalog catalog = new Catalog();
              catalog.add("view", "v").using(catalog.nextval);
              catalog.add("type", "checked").using(catalog.nextval);
              catalog.function("inner_one").volatileOne().body(language, body);
              catalog.function("wrapper").sql("SELECT inner_one()");
              return catalog.judge("SELECT wrapper()") != null;
            })
        .toList();
  }

  @Test
  void seesEffects() {
    String[] bodies = {
      "BEGIN PERFORM nextval('s'); END",
      "BEGIN RETURN g.nextval; END",
      "BEGIN RETURN QUERY TABLE v; END",
      "BEGIN EXECUTE $1; END",
      "BEGIN INSERT INTO t VALUES (1); END",
      "BEGIN UPDATE t SET a = 1; END",
      "BEGIN UPDATE ONLY t SET a = 1; END",
      "BEGIN FOR r IN DELETE FROM t RETURNING * LOOP END LOOP; END",
      "BEGIN PERFORM FROM t FOR KEY SHARE; END",
      "BEGIN RETURN QUERY EXPLAIN ANALYZE CREATE TABLE u AS SELECT; END",
      "BEGIN IF a THEN NOTIFY b; END IF; END",
      "BEGIN NULL; COMMIT; END",
      "BEGIN COPY (SELECT 1) TO 'f'; END",
      "DECLARE a int; BEGIN TRUNCATE t; END",
      "BEGIN DECLARE a int; BEGIN TRUNCATE t; END; END",
      "BEGIN a := CASE WHEN b THEN declare END; TRUNCATE t; END",
      "BEGIN elsif := CASE WHEN b THEN declare END; TRUNCATE t; END",
      "BEGIN PERFORM 1 >> declare; TRUNCATE t; END",
      "BEGIN PERFORM FROM t, app.v; END",
      "BEGIN PERFORM FROM (v JOIN t ON true); END",
      "DECLARE having checked; BEGIN END",
      "BEGIN PERFORM caf\uFFFD(); END",
      "BEGIN '"
    };
    assertThat(refused("plpgsql", bodies)).containsExactly(bodies);
    assertThat(refused("sql", "SELECT 1 INTO u", "TRUNCATE t", "SELECT 1; NOTIFY a")).hasSize(3);
    assertThat(refused("sql", "DECLARE c CURSOR WITH HOLD FOR SELECT 1", "CLOSE ALL")).hasSize(2);
  }

  @Test
  void seesNoneInReads() {
    assertThat(
            refused(
                "plpgsql",
                "#variable_conflict use_column\n<<a>> DECLARE b t.c%TYPE; BEGIN RETURN 1; END",
                "BEGIN SELECT a INTO b FROM t; FOR i IN 1..9 LOOP RAISE 'DELETE FROM'; END LOOP; END",
                "BEGIN comment := 1; start = 2; RETURN CASE WHEN a THEN lock ELSE update END; END",
                "<<a>> DECLARE b int; start date; comment text; BEGIN RETURN 1; END",
                "BEGIN NULL; DECLARE a int; start date; BEGIN END; END",
                "BEGIN IF a = 1 THEN <<b>> DECLARE a int; comment text; BEGIN END; END IF; END",
                "BEGIN FOR a IN 1..2 LOOP DECLARE b int; lock int; BEGIN END; END LOOP; END",
                "BEGIN EXCEPTION WHEN others THEN DECLARE a int; start date; BEGIN END; END",
                "BEGIN RETURN CASE WHEN a THEN lock IS NULL END; END",
                "BEGIN v := checked; PERFORM f(v(1), v.a); END -- \uFFFD",
                "BEGIN SELECT comment c FROM t; FETCH c INTO r; CLOSE c; RETURN wrapper(); END"))
        .isEmpty();
    assertThat(refused("sql", "SELECT CASE WHEN a THEN lock AND b END FROM t")).isEmpty();
  }

  @Test
  void leavesCommandsInAStableFunctionToPostgreSql() {
    Catalog catalog = new Catalog();
    catalog.function("f").sql("SELECT explain FROM t");
    assertThat(catalog.refused("SELECT f()")).isEmpty();
  }
}
