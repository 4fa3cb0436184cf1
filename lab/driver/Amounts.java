import module java.base;

import com.fasterxml.jackson.databind.JsonNode;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceInformation;

/** Converts between YARN's Resource and a scenario's amounts: {cpus, mem, gpus, ...}. */
class Amounts {
  private static final Map<String, String> YARN_NAMES = Map.of("cpus", "vcores", "mem", "memory-mb", "gpus", "yarn.io/gpu");

  static Resource parseResource(JsonNode amounts) {
    Resource resource = Resource.newInstance(0, 0);
    amounts.fieldNames().forEachRemaining(
        name -> resource.setResourceValue(YARN_NAMES.getOrDefault(name, name), amounts.get(name).asLong()));
    return resource;
  }

  /** Omits resource types whose value is zero. */
  static Map<String, Long> serializeResource(Resource resource) {
    Map<String, Long> amounts = new LinkedHashMap<>();
    for (ResourceInformation type : resource.getResources()) {
      if (type.getValue() != 0) amounts.put(getScenarioName(type.getName()), type.getValue());
    }
    return amounts;
  }

  private static String getScenarioName(String yarnName) {
    return YARN_NAMES.keySet().stream().filter(name -> YARN_NAMES.get(name).equals(yarnName)).findAny().orElse(yarnName);
  }
}
