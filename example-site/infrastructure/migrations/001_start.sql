CREATE TABLE users (id bigserial PRIMARY KEY, email text NOT NULL UNIQUE);
CREATE TABLE products (id bigserial PRIMARY KEY, name text NOT NULL);
CREATE TABLE orders (
  id bigserial PRIMARY KEY,
  customer_id bigint NOT NULL REFERENCES users,
  placed_at timestamptz DEFAULT now()
);
CREATE TABLE order_lines (
  order_id bigint REFERENCES orders,
  product_id bigint REFERENCES products,
  quantity integer NOT NULL,
  PRIMARY KEY (order_id, product_id)
);
