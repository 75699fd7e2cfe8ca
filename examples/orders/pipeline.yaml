version: 1
source: { type: file, path: orders.csv }
processors:
  - { type: filter_rows, column: quantity, operator: '>', value: 0 }
  - { type: rename_columns, mapping: { sku: product } }
sink: { type: file, path: out/orders.parquet }
