package dev.readproof.postgres;

import java.net.InetAddress;
import java.net.Socket;
import java.util.Properties;
import javax.net.SocketFactory;

/** Gives the driver a {@link BoundedSocket}. Public only because the driver loads it by name. */
public final class BoundedSocketFactory extends SocketFactory {
  private final int connectMillis;

  public BoundedSocketFactory(Properties options) {
    connectMillis = 1_000 * Integer.parseInt(options.getProperty("connectTimeout"));
  }

  @Override
  public Socket createSocket() {
    return new BoundedSocket(connectMillis);
  }

  @Override
  public Socket createSocket(String host, int port) {
    throw driverConnectsItself();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw driverConnectsItself();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
    throw driverConnectsItself();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
    throw driverConnectsItself();
  }

  private static UnsupportedOperationException driverConnectsItself() {
    return new UnsupportedOperationException("The driver asks only for unconnected sockets");
  }
}
