version: 1
plugins: [./plugin.js]
source:
  type: file
  path: payments.fwf
  format: { columns: ['account:8', 'payee:16', 'amount:10', 'paid_on:8'] }
columns:
  amount: decimal(9,2)
  paid_on: { type: date, format: yyyyMMdd }
dead_letter: out/rejects.jsonl
sink: { type: file, path: out/payments.csv }
