rules:
  - {sum: [/items/*/amount, /tax], equals: /total, tolerance: 0.01, optional: /tax}
  - {each: /items, product: [/quantity, /price], equals: /amount}
  - {order: [/issued, /due]}
  - {unique: /items/*/sku}
