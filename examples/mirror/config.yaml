awsParms:
  queue: partner-orders.fifo
  region: us-east-1
  credentials: credentials.properties
  dedupPrefix: shop
kafkaParms:
  bootstrap.servers: localhost:9092
  group.id: partner-mirror
  topics: orders
dataProcessing:
  binZip: true
  binSize: 64
  binTime: 1
