import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.*;

/** Kafka's own client. Arguments: brokers, topic, and "write", "read" count or "join" group. */
public class Interop {
  static final String[] CODECS = {"none", "gzip", "snappy", "lz4", "zstd"};

  public static void main(String[] args) {
    Map<String, Object> settings = new HashMap<>(Map.of("bootstrap.servers", args[0]));
    switch (args[2]) {
      case "write" -> write(settings, args[1]);
      case "read" -> read(settings, args[1], Integer.parseInt(args[3]));
      default -> join(settings, args[1], args[3]);
    }
  }

  static void write(Map<String, Object> settings, String topic) {
    settings.putAll(Map.of("transactional.id", topic, "batch.size", 500_000, "linger.ms", 1000));
    for (String codec : CODECS) {
      settings.put("compression.type", codec);
      try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
        producer.initTransactions();
        for (boolean commit : new boolean[] {false, true}) {
          producer.beginTransaction();
          for (int i = 0; i < 3; i++) {
            String value = i == 2 ? null : (commit ? codec : "aborted").repeat(1 + i * 20_000);
            var record = new ProducerRecord<>(topic, 0, 1000L - i, "k" + i, value);
            record.headers().add("h", codec.getBytes()).add("h", null);
            producer.send(record);
          }
          producer.flush();
          if (commit) producer.commitTransaction();
          else producer.abortTransaction();
        }
      }
    }
  }

  static void read(Map<String, Object> settings, String topic, int count) {
    settings.putAll(Map.of("isolation.level", "read_committed", "auto.offset.reset", "earliest"));
    try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      consumer.assign(List.of(new TopicPartition(topic, 0)));
      while (count > 0) {
        for (var record : consumer.poll(Duration.ofMillis(100))) {
          String header = new String(record.headers().lastHeader("h").value());
          System.out.println(record.key() + " " + record.timestamp() + " h=" + header + " " + record.value());
          count--;
        }
      }
    }
  }

  static void join(Map<String, Object> settings, String topic, String group) {
    settings.putAll(Map.of("group.id", group, "heartbeat.interval.ms", 200));
    settings.put("partition.assignment.strategy", CooperativeStickyAssignor.class.getName());
    var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    consumer.subscribe(List.of(topic));
    for (long end = System.currentTimeMillis() + 120_000; System.currentTimeMillis() < end; ) {
      consumer.poll(Duration.ofMillis(100));
      System.out.println(consumer.assignment().stream().map(TopicPartition::partition).toList());
    }
  }
}
