nodes:
  shopper: {label: Shopper, kind: user}
  bank: {label: Bank, kind: external}
groups:
  shop:
    label: Shop
    description: Sells parts
    nodes:
      web: {label: Storefront, technology: Django}
      db: {label: Orders, kind: database}
      worker: {label: Worker, count: 3}
edges:
  - shopper -> web: orders
  - web -> [db, worker]
  - worker -> bank: charges
