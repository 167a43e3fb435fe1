package dev.readproof.extensions;

import dev.readproof.text.Resources;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The contents of {@code values.yaml}, which explains each member. */
record SweepValues(
    Map<String, List<String>> types,
    Map<String, String> parameters,
    Map<String, String> texts,
    List<String> plantedTexts,
    Map<String, List<String>> plantedNames,
    Map<String, String> probes) {

  static final SweepValues ALL =
      YAMLMapper.builder()
          .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
          .build()
          .readValue(Resources.read(SweepValues.class, "values.yaml"), SweepValues.class);
}
