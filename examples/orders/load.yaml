version: 1
source: { type: file, path: out/orders.parquet }
sink:
  type: sql
  connection_url: sqlite:out/shop.db
  table_name: orders
  create_table: true
  mode: upsert
  key: [id]
