package dev.readproof.connection;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class LoopbackTest {
  @ParameterizedTest
  @ValueSource(strings = {"localhost", "LocalHost", "127.0.0.1", "127.255.10.199", "::1", "[::1]"})
  void takesThePlainSpellings(String host) {
    assertThat(Loopback.isLoopback(host)).isTrue();
  }

  @ParameterizedTest
  @NullAndEmptySource
  @ValueSource(
      strings = {
        "127.0.0.256",
        "127.999.0.1",
        "127.0.0.001",
        "127.0.0.08",
        "127.1",
        "localhoſt",
        "localhost.",
        "localhost\n",
        "127.0.0.1.example.invalid",
        "0.0.0.0",
        "[::]"
      })
  void refusesWhatAResolverCouldSendElsewhere(String host) {
    assertThat(Loopback.isLoopback(host)).isFalse();
  }
}
