packages:
  - packages/*
  - examples
  - bench
  - tools
