import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends a file's lines in each codec, in committed transactions with aborted ones between them. */
public class Produce {
  public static void main(String[] args) throws Exception {
    List<String> lines = Files.readAllLines(Path.of(args[2]), StandardCharsets.UTF_8);
    for (String codec : List.of("none", "gzip", "snappy", "lz4", "zstd")) {
      Map<String, Object> settings = Map.of("bootstrap.servers", args[0], "compression.type", codec,
          "transactional.id", args[1], "retry.backoff.ms", 10);
      try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
        producer.initTransactions();
        for (boolean isKept : List.of(true, false)) {
          producer.beginTransaction();
          for (String line : lines) {
            producer.send(new ProducerRecord<>(args[1], 0, null, isKept ? line : "aborted"));
          }
          producer.flush();
          if (isKept) producer.commitTransaction();
          else producer.abortTransaction();
        }
      }
    }
  }
}
