package dev.readproof.postgres;

import java.lang.reflect.InvocationTargetException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import org.postgresql.Driver;
import org.postgresql.ds.PGSimpleDataSource;

/** Opens physical connections to an endpoint, with the driver options that the layers rely on. */
final class Connector extends PGSimpleDataSource {
  private static final long serialVersionUID = 1L;

  /** Leaves PostgreSQL time to report its own timeout, which keeps the connection. */
  private static final int GRACE_MILLIS = 3_000;

  private final String url;
  private final Properties options = new Properties();
  private final int answerMillis;

  Connector(Endpoint endpoint, Limits limits) {
    url = endpoint.jdbcUrl();
    answerMillis = Math.toIntExact(limits.timeout().toMillis()) + GRACE_MILLIS;
    options.put("ApplicationName", "readproof");
    options.put("connectTimeout", "3");
    options.putAll(endpoint.properties());
    options.keySet().removeAll(Endpoint.SETTINGS.keySet());
    // Until the login completes, a silent host counts as one that cannot be reached.
    options.put("socketTimeout", options.getProperty("connectTimeout"));
    options.put("socketFactory", BoundedSocketFactory.class.getName());
    options.put("sslfactory", PlainLoginTls.factory(options.getProperty("sslfactory")).getName());
    options.put("preferQueryMode", "extended");
    options.put("prepareThreshold", "0");
    options.put("binaryTransfer", "false");
    options.put("assumeMinServerVersion", "13");
    options.put("tcpKeepAlive", "true");
  }

  @Override
  public Connection getConnection() throws SQLException {
    try {
      Connection connection = Objects.requireNonNull(new Driver().connect(url, options), url);
      connection.setNetworkTimeout(Runnable::run, answerMillis);
      return connection;
    } catch (SQLException e) {
      // The driver wraps what a factory that it loads by name says of a certificate's file.
      throw e.getCause() instanceof InvocationTargetException loading
              && loading.getCause() instanceof SQLException reason
          ? reason
          : e;
    }
  }
}
