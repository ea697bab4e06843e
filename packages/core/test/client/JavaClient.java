import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.*;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.serialization.*;

/** Kafka's own client with its default settings, as the other side of interop.test.ts. */
public class JavaClient {
  static final PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);

  public static void main(String[] args) {
    String brokers = args[1];
    switch (args[0]) {
      case "copy" -> copy(brokers, args[2], args[3], Integer.parseInt(args[4]));
      case "share" -> read(brokers, args[2], args[3], Integer.parseInt(args[4]), r -> out.println(r.value()));
      default -> printSerdes(UUID.fromString(args[2]));
    }
  }

  /** Writes each record again in the codec that its key names, and lets the key place it. */
  static void copy(String brokers, String from, String to, int count) {
    Map<String, Producer<String, String>> producers = new HashMap<>();
    read(brokers, from, from, count, record -> {
      String trace = new String(record.headers().lastHeader("trace").value());
      out.println(record.partition() + "," + record.key() + "," + trace);
      producers
          .computeIfAbsent(record.key().split("-")[0], codec -> new KafkaProducer<>(
              Map.of("bootstrap.servers", brokers, "compression.type", codec, "batch.size", 200_000),
              new StringSerializer(), new StringSerializer()))
          .send(new ProducerRecord<>(to, null, record.key(), record.value(), record.headers()));
    });
    producers.values().forEach(Producer::close);
  }

  static void read(String brokers, String topic, String group, int count, Consumer<ConsumerRecord<String, String>> handle) {
    Map<String, Object> settings = Map.of("bootstrap.servers", brokers, "group.id", group,
        "auto.offset.reset", "earliest", "heartbeat.interval.ms", 200);
    try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(topic));
      for (int left = count; left > 0; ) {
        var records = consumer.poll(Duration.ofMillis(100));
        records.forEach(handle);
        left -= records.count();
      }
    }
  }

  static void printSerdes(UUID id) {
    for (byte[] bytes : List.of(
        new ShortSerializer().serialize("", (short) -300),
        new IntegerSerializer().serialize("", -70_000),
        new LongSerializer().serialize("", -9_007_199_254_740_993L),
        new FloatSerializer().serialize("", 0.1f),
        new DoubleSerializer().serialize("", 0.1),
        new UUIDSerializer().serialize("", id))) {
      out.println(HexFormat.of().formatHex(bytes));
    }
  }
}
