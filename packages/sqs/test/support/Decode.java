import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;
import javax.crypto.Cipher;
import javax.crypto.spec.*;

/** Reads lines of "format body" with the JDK alone, and prints a line of hex values for each. */
public class Decode {
  static SecretKeySpec key;

  public static void main(String[] args) throws Exception {
    key = new SecretKeySpec(args[0].getBytes(StandardCharsets.UTF_8), "AES");
    var lines = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = lines.readLine()) != null; ) {
      String format = line.split(" ")[0], body = line.split(" ")[1];
      var values = new ArrayList<byte[]>();
      switch (format) {
        case "binBase64" -> { for (String item : body.split(",", -1)) values.add(base64(item)); }
        case "aes", "binAes" -> { for (String item : body.split(",")) values.add(decrypt(item)); }
        case "binZip" -> unzip(base64(body), values);
        default -> unpack(base64(body), values);
      }
      System.out.println(String.join(",", values.stream().map(HexFormat.of()::formatHex).toList()));
    }
  }

  static byte[] base64(String text) {
    return Base64.getDecoder().decode(text);
  }

  static byte[] decrypt(String item) throws Exception {
    var cipher = Cipher.getInstance("AES/CBC/PKCS5Padding");
    cipher.init(Cipher.DECRYPT_MODE, key, new IvParameterSpec(base64(item.split(":")[0])));
    return cipher.doFinal(base64(item.split(":")[1]));
  }

  /** ZipInputStream reads the local headers, and ZipFile the central directory. */
  static void unzip(byte[] zip, List<byte[]> values) throws Exception {
    Path path = Files.write(Files.createTempFile("bin", ".zip"), zip);
    try (var file = new ZipFile(path.toFile());
        var stream = new ZipInputStream(new ByteArrayInputStream(zip))) {
      while (stream.getNextEntry() != null) {
        byte[] value = stream.readAllBytes();
        values.add(value);
        byte[] named = file.getInputStream(file.getEntry("" + values.size())).readAllBytes();
        if (!Arrays.equals(value, named)) throw new ZipException("The two readers disagree.");
      }
    } finally {
      Files.delete(path);
    }
  }

  /** Follows docs/formats/sqs.md. */
  static void unpack(byte[] body, List<byte[]> values) throws Exception {
    byte[] gzip = Arrays.copyOfRange(body, 5, body.length);
    if (body[4] == 1) {
      var cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(Cipher.DECRYPT_MODE, key, new GCMParameterSpec(128, body, 9, 12));
      cipher.updateAAD(body, 0, 21);
      gzip = cipher.doFinal(body, 21, body.length - 21);
    }
    byte[] bytes = new GZIPInputStream(new ByteArrayInputStream(gzip)).readAllBytes();
    var in = new DataInputStream(new ByteArrayInputStream(bytes));
    field(in);
    in.readInt();
    for (long offset = 0; in.available() > 0; ) {
      offset += in.readLong();
      if (in.readLong() != offset * 1000) throw new IOException("The test's timestamp is wrong.");
      field(in);
      values.add(field(in));
      for (int fields = 2 * in.readInt(); fields > 0; fields--) field(in);
    }
  }

  static byte[] field(DataInputStream in) throws IOException {
    int length = in.readInt();
    return length < 0 ? null : in.readNBytes(length);
  }
}
