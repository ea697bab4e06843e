import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.stream.Collectors;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.*;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.Record;

/**
 * Arguments: brokers, topic, record count, "filter" or "group".
 *
 * <p>Each task keeps its totals in a map of its own, which is much faster than groupBy's
 * repartition topic and state store. The clock runs from the first record of a second pass.
 */
public class StreamsQuery {
  @JsonIgnoreProperties(ignoreUnknown = true)
  public static class Purchase {
    public String type;
    public double amount;
  }

  @JsonIgnoreProperties(ignoreUnknown = true)
  public static class Sale {
    public String country;
    public long quantity;
  }

  static final ObjectReader PURCHASES = new ObjectMapper().readerFor(Purchase.class);
  static final ObjectReader SALES = new ObjectMapper().readerFor(Sale.class);

  record Moment(long wallNanos, long cpuNanos) {
    static Moment now() {
      var system = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
      return new Moment(System.nanoTime(), system.getProcessCpuTime());
    }
  }

  static class Pass {
    final AtomicReference<Moment> start = new AtomicReference<>();
    final LongAdder records = new LongAdder();
    final List<Map<String, long[]>> totalsByTask = new CopyOnWriteArrayList<>();
  }

  static class Totals implements Processor<byte[], byte[], Void, Void> {
    final Map<String, long[]> totals = new HashMap<>();
    final Pass pass;
    final boolean groups;

    Totals(Pass pass, boolean groups) {
      this.pass = pass;
      this.groups = groups;
      pass.totalsByTask.add(totals);
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
      if (pass.start.get() == null) pass.start.compareAndSet(null, Moment.now());
      try {
        if (groups) {
          Sale sale = SALES.readValue(record.value());
          add(totals, sale.country, 1, sale.quantity);
        } else {
          Purchase event = PURCHASES.readValue(record.value());
          if ("purchase".equals(event.type) && event.amount >= 100) add(totals, "all", 1, 0);
        }
      } catch (IOException error) {
        throw new UncheckedIOException(error);
      }
      pass.records.increment();
    }
  }

  static void add(Map<String, long[]> totals, String key, long count, long sum) {
    long[] total = totals.computeIfAbsent(key, unused -> new long[2]);
    total[0] += count;
    total[1] += sum;
  }

  static String scan(String brokers, String topic, long records, boolean groups) throws Exception {
    var settings = new Properties();
    settings.put("application.id", "bench-" + UUID.randomUUID());
    settings.put("bootstrap.servers", brokers);
    settings.put("num.stream.threads", Math.min(Runtime.getRuntime().availableProcessors(), 4));
    settings.put("max.poll.records", 10_000);
    settings.put("buffered.records.per.partition", 100_000);
    settings.put("max.partition.fetch.bytes", 4 << 20);
    settings.put("receive.buffer.bytes", -1);
    settings.put("fetch.max.wait.ms", 100);
    settings.put("heartbeat.interval.ms", 100);

    var pass = new Pass();
    var builder = new StreamsBuilder();
    builder
        .stream(topic, Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
        .process(() -> new Totals(pass, groups));
    Moment end;
    try (var streams = new KafkaStreams(builder.build(), settings)) {
      streams.start();
      while (pass.records.sum() < records) {
        if (streams.state() == KafkaStreams.State.ERROR) throw new IllegalStateException("Streams failed.");
        Thread.sleep(2);
      }
      end = Moment.now();
    }

    var merged = new TreeMap<String, long[]>();
    for (var totals : pass.totalsByTask) totals.forEach((key, total) -> add(merged, key, total[0], total[1]));
    String output =
        merged.entrySet().stream()
            .map(entry -> entry.getKey() + ":" + entry.getValue()[0] + ":" + entry.getValue()[1])
            .collect(Collectors.joining(" "));
    Moment start = pass.start.get();
    return String.format(
        Locale.ROOT,
        "{\"records\":%d,\"wallMs\":%f,\"cpuMs\":%f,\"output\":\"%s\"}",
        pass.records.sum(),
        (end.wallNanos() - start.wallNanos()) / 1e6,
        (end.cpuNanos() - start.cpuNanos()) / 1e6,
        output);
  }

  public static void main(String[] args) throws Exception {
    long records = Long.parseLong(args[2]);
    boolean groups = args[3].equals("group");
    scan(args[0], args[1], records, groups);
    System.out.println(scan(args[0], args[1], records, groups));
  }
}
