// rules.py in JavaScript, which has no decimals and so counts in cents.
const COUPON = /^SAVE(\d{1,2})$/;
const PRICES = { tea: 450, pot: 3200 };
const Tier = Object.freeze({ basic: { name: "BASIC" }, gold: { name: "GOLD" } });

class Line {
  constructor({ sku, quantity }) {
    this.sku = sku;
    this.quantity = quantity;
  }

  amount() {
    return PRICES[this.sku] * this.quantity;
  }
}

class Order {
  constructor(tier, day, coupon, lines) {
    this.tier = tier;
    this.day = day;
    this.coupon = coupon;
    this.lines = lines;
  }

  percentOff() {
    let percent = this.tier === Tier.gold ? 5 : 0;
    if (this.day.getUTCDay() % 6 === 0) percent += 2;
    const found = COUPON.exec(this.coupon);
    if (found) percent += Number(found[1]);
    return percent;
  }
}

function price(text) {
  const fields = JSON.parse(text);
  const order = new Order(Tier[fields.tier], new Date(fields.day), fields.coupon, fields.lines.map((line) => new Line(line)));
  const subtotal = order.lines.reduce((sum, line) => sum + line.amount(), 0);
  const total = Math.round((subtotal * (100 - order.percentOff())) / 100);
  return JSON.stringify({ tier: order.tier.name, total: (total / 100).toFixed(2) });
}
