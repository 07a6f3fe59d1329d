ALTER TABLE users RENAME TO customers;
CREATE TABLE invoices (
  id bigserial PRIMARY KEY,
  order_id bigint NOT NULL UNIQUE REFERENCES orders,
  total numeric(10, 2)
);
