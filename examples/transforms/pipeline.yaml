# Orders get a total and a region, and go to SQLite and to a folder of Parquet files. A summary goes to a workbook.
# One order was shipped before it was placed, one has an unknown postal code, and one is for nothing.
version: 1
params: { least: 0 }
dead_letter: out/rejects.jsonl
tables:
  regions:
    source: { type: file, path: regions.csv }
  orders:
    source: { type: file, path: orders.csv }
    columns:
      price: 'decimal(12,2)'
    processors:
      - type: compute
        columns:
          total: qty * price
          email: sha256(lower(email))
      - { type: where, condition: 'total > :least', parameters: { least: '${least}' } }
      - { type: assert, condition: shipped_on >= ordered_on, message: shipped before it was ordered }
      - { type: lookup, table: regions, on: { zip: zip }, columns: [region] }
    sink: { type: sql, connection_url: 'sqlite:out/shop.db', table_name: orders, create_table: true }
  archive:
    source: { type: table, name: orders }
    sink: { type: file, path: out/lake/orders/, mode: append }
  daily:
    source:
      type: duckdb
      query: select ordered_on, region, sum(total) as total from orders group by all order by all
    sink: { type: file, path: out/daily.xlsx }
