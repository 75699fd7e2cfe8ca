# Three linked sheets into SQLite, in one transaction. One product has no price, so its line goes, and with it that
# whole order. One order has no lines, and one line has no order.
version: 1
cascade: true
dead_letter: out/rejects.jsonl
tables:
  products:
    source: { type: file, path: shop.xlsx, format: { sheet: Products } }
    columns:
      id: { type: string, primary_key: true }
      price: 'decimal(8,2)'
    sink:
      &shop {
        type: sql,
        connection_url: 'sqlite:out/shop.db',
        table_name: products,
        create_table: true,
        mode: upsert,
      }
  orders:
    source: { type: file, path: shop.xlsx, format: { sheet: Orders } }
    columns:
      id: { type: integer, primary_key: true }
    sink: { <<: *shop, table_name: orders }
  lines:
    source: { type: file, path: shop.xlsx, format: { sheet: Lines } }
    columns:
      order_id:
        {
          type: integer,
          primary_key: true,
          foreign_key: orders.id,
          parent_requires_child: true,
          track_partial_loss: true,
        }
      product_id: { type: string, primary_key: true, foreign_key: products.id }
    sink: { <<: *shop, table_name: lines }
