package dev.readproof.gate.testdb;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.Ports;
import java.util.Objects;
import org.testcontainers.core.CreateContainerCmdModifier;

/**
 * Publishes ports on loopback, where the engine's default is every interface. Testcontainers finds
 * it as a service, which is the only way to reach its own reaper too. That one holds the engine's
 * socket, and removes whatever containers a caller names.
 */
public final class LoopbackPorts implements CreateContainerCmdModifier {
  @Override
  public CreateContainerCmd modify(CreateContainerCmd command) {
    Ports ports = new Ports();
    for (ExposedPort port :
        Objects.requireNonNullElse(command.getExposedPorts(), new ExposedPort[0])) {
      ports.bind(port, Ports.Binding.bindIp(PostgresHost.LOOPBACK));
    }
    HostConfig host = Objects.requireNonNullElseGet(command.getHostConfig(), HostConfig::new);
    return command.withHostConfig(host.withPublishAllPorts(false).withPortBindings(ports));
  }
}
