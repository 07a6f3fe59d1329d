# The system that "Documenting an architecture" draws. Each of its pictures is a view of this file.
classes:
  person: {label: Person, kind: user, color: amber}
  ours: {label: Built by us, color: blue}
  theirs: {label: Run by others, kind: external}
  large: {icon_position: top}
  task: {icon: aws/fargate, icon_position: top}
  zone: {color: blue, line: dashed, stroke_width: 1.5}
  public: {label: Public subnet, icon: aws/public-subnet, color: green}
  private: {label: Private subnet, icon: aws/private-subnet, color: teal}

nodes:
  fan: {label: Fan, description: Wants a good seat, class: person}
  bank: {label: Card processor, description: Takes payments, class: theirs}
  post: {label: &post Mail service, description: Delivers tickets, class: theirs}

groups:
  office:
    label: Box office
    description: Sells seats at concerts
    class: ours
    link: ../documenting.md#containers
    nodes:
      web: {label: &web Storefront, technology: React, description: Shows the seat map, class: ours}
      api: {label: &api Booking API, technology: Go, count: 4, class: ours}
      holds: {label: &holds Seat holds, technology: Redis, kind: database, class: ours}
      jobs: {label: &jobs Jobs, technology: SQS, kind: queue, class: ours}
      mailer: {label: &mailer Mailer, technology: Python, description: Prints tickets, class: ours}
      db:
  db:
    label: &db Bookings
    technology: PostgreSQL
    shape: cylinder
    class: ours
    link: ../documenting.md#data
    nodes:
      customers: {attributes: [id uuid PK, email text UK]}
      concerts: {attributes: [id uuid PK, title text, starts timestamp]}
      seats: {attributes: [id uuid PK, concert_id uuid FK, place text]}
      orders: {attributes: [id uuid PK, customer_id uuid FK, total money]}
      tickets: {attributes: [id uuid PK, holder_id uuid FK, order_id uuid FK, seat_id uuid FK]}

  aws: {label: AWS Cloud, icon: aws/cloud-logo, nodes: [edge, vpc, delivery, operations]}
  edge:
    label: Edge
    direction: right
    nodes:
      dns: {label: Route 53, icon: aws/route53, class: large}
      waf: {label: Firewall, icon: aws/waf, class: large}
      cdn: {label: CloudFront, icon: aws/cloudfront, class: large}
      maps: {label: Seat maps, icon: aws/s3, class: large}
      archive: {label: Past shows, icon: aws/glacier, class: large}
  vpc:
    label: VPC
    icon: aws/vpc-group
    color: violet
    nodes:
      gateway: {label: Internet gateway, icon: aws/internet-gateway, class: large}
      zone-a:
      zone-b:
  zone-a: {label: Zone A, class: zone, nodes: [front-a, apps-a, data-a]}
  front-a:
    label: &front Front
    class: public
    nodes:
      balancer-a: &balancer {label: Load balancer, icon: aws/alb, class: large}
      nat-a: &nat {label: NAT gateway, icon: aws/nat-gateway, class: large}
  apps-a:
    label: &apps Apps
    class: private
    columns: 2
    nodes:
      web-a: &web-task {label: *web, class: task}
      api-a: &api-task {label: *api, class: task}
  data-a:
    label: &data Data
    class: private
    nodes:
      holds-a: &cache {label: *holds, icon: aws/elasticache, class: large}
      db-a: &rds {label: *db, icon: aws/rds, class: large}
  zone-b: {label: Zone B, class: zone, nodes: [front-b, apps-b, data-b]}
  front-b: {label: *front, class: public, nodes: {balancer-b: *balancer, nat-b: *nat}}
  apps-b: {label: *apps, class: private, columns: 2, nodes: {web-b: *web-task, api-b: *api-task}}
  data-b: {label: *data, class: private, nodes: {holds-b: *cache, db-b: *rds}}
  delivery:
    label: Delivery
    direction: right
    nodes:
      sqs: {label: *jobs, icon: aws/sqs, class: large}
      lambda: {label: *mailer, icon: aws/lambda, class: large}
      ses: {label: *post, icon: aws/ses, class: large}
  operations:
    label: Operations
    columns: 3
    nodes:
      logs: {label: Logs, icon: aws/cloudwatch, class: large}
      secrets: {label: Secrets, icon: aws/secrets-manager, class: large}
      backups: {label: Backups, icon: aws/backup, class: large}

edges:
  - fan -> web: {label: buys tickets, technology: HTTPS}
  - web -> api: {label: books, technology: JSON}
  - web -> holds: holds seats
  - api -> db: {label: stores orders, technology: SQL}
  - api -> bank: {label: charges the card, technology: HTTPS}
  - api -> jobs -> mailer: {flow: async}
  - mailer -> post: {label: sends tickets, technology: SMTP}

  - tickets.order_id -> orders.id: {kind: many-to-one}
  - tickets.seat_id -> seats.id: {kind: one-to-one}
  - tickets.holder_id -> customers.id: {kind: many-to-one}
  - orders.customer_id -> customers.id: {kind: many-to-one}
  - seats.concert_id -> concerts.id: {kind: many-to-one}

  - fan -> dns
  - dns -> waf -> cdn -> maps -> archive
  - cdn -> gateway -> [balancer-a, balancer-b]
  - balancer-a -> web-a -> [api-a, holds-a]
  - balancer-b -> web-b -> [api-b, holds-b]
  - api-a -> db-a
  - api-b -> db-b
  - db-a -> db-b: {label: replicates, line: dashed}
  - vpc -> [delivery, operations]
  - sqs -> lambda -> ses
