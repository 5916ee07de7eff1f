// Tests the page in one browser: node page_test.js chrome|firefox EXECUTABLE. browser_test.go puts the pages beside it.
"use strict";

const assert = require("node:assert/strict");
const path = require("node:path");
const { after, afterEach, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const puppeteer = require("puppeteer-core");

const DESKTOP = { width: 1280, height: 760 };
const PHONE = { width: 390, height: 700 };

/** The pages are files, so neither browser is left a way to look up a host. */
const offline = {
  chrome: {
    args: [
      "--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update",
      "--host-resolver-rules=MAP * ~NOTFOUND", ...process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    ],
  },
  firefox: {
    extraPrefsFirefox: {
      "network.dns.disabled": true, "network.connectivity-service.enabled": false, "network.captive-portal-service.enabled": false,
      "dom.push.connection.enabled": false, "network.trr.mode": 5,
    },
  },
};

let browser;
let page;
const complaints = [];

before(async () => {
  const [name, executablePath] = process.argv.slice(2);
  browser = await puppeteer.launch({ browser: name, executablePath, timeout: 120_000, ...offline[name] });
  page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  // Errors, and requests that the page's policy refuses, show in the console.
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(String(error)));
});
afterEach(() => assert.deepEqual(complaints.splice(0), []));
after(() => browser?.close());

async function open(name, viewport = DESKTOP, hash = "") {
  await page.goto("about:blank");
  await page.setViewport(viewport);
  await page.goto(pathToFileURL(path.join(__dirname, `${name}.html`)) + hash);
  await page.evaluate(() => {
    /** Whether the whole of a rectangle is in the window, and within each pane around its element. */
    window.inSight = (element, r = element.getBoundingClientRect()) => {
      const within = (o) => r.left >= o.left - 1 && r.right <= o.right + 1 && r.top >= o.top - 1 && r.bottom <= o.bottom + 1;
      for (let pane = element.closest(".scroll"); pane; pane = pane.parentElement.closest("section")) {
        if (!within(pane.getBoundingClientRect())) return false;
      }
      return r.height > 0 && within({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
    };
    /** The rectangle of each line that an element's text takes. */
    window.linesOf = (element) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      return [...range.getClientRects()].filter((r) => r.width > 0);
    };
  });
}

const texts = (selector) => page.$$eval(selector, (all) => all.map((element) => element.textContent));
const expectText = async (selector, ...want) => assert.deepEqual(await texts(selector), want);
const goTo = (says) => page.evaluate((text) => go(trace.steps.findIndex((step) => step.says === text)), says);

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Lists the functions whose arrows, as drawn, join them to a box. */
const arrowsTo = (target) => page.evaluate((id) => {
  const touches = (arrow, length, box) => {
    const [r, origin] = [box.getBoundingClientRect(), byId("diagram").getBoundingClientRect()];
    const scale = r.width / box.offsetWidth;
    const p = arrow.getPointAtLength(length);
    const [x, y] = [origin.left + p.x * scale, origin.top + p.y * scale];
    return x > r.left - 12 && x < r.right + 3 && y > r.top && y < r.bottom;
  };
  const to = document.querySelector(`[data-id="${id}"]`);
  return [...document.querySelectorAll(".box.function")]
    .filter((box) => [...document.querySelectorAll(".arrow path")].some((arrow) => touches(arrow, 0, box) && touches(arrow, arrow.getTotalLength(), to)))
    .map((box) => box.querySelector("b").textContent).sort();
}, target);

test("it steps both ways", async () => {
  await open("counter");
  await expectText("#position", "Step 1 of 14");
  await page.click("#forward");
  await expectText("#says", "make_counter is called");
  await press("End");
  await expectText("#output", "5\n");
  await page.click("#back");
  await expectText("#output, #says", "", "read returns 5");
  await press("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight");
  await expectText(".line.now", "        count += step");
  await expectText(".changed.row", "count5");
  await expectText("#lookups li:first-child", "count = 0 in cell 2, through the closure");
  await page.click("#first");
  await page.click("#over");
  await expectText("#says", "<module> ran line 15");
  await page.click("#slider"); // in its middle
  assert.match((await texts("#position"))[0], /^Step [78] of/);
});

test("two closures point at one cell", async () => {
  await open("counter", DESKTOP, "#14");
  await expectText('[data-id="cell 2"] .row', "count5");
  assert.deepEqual(await arrowsTo("cell 2"), ["increment", "read"]);
  assert.deepEqual(await arrowsTo("cell 1"), ["increment"]);
  await page.click('[data-id="cell 2"] summary');
  await expectText("details[open] summary", "sharedbecause increment rebinds count");
});

test("text from the script is only text", async () => {
  const markup = "</script><img src=x onerror=alert(1)><!--{{data}}";
  await open("markup", DESKTOP, "#3");
  await expectText("#file", markup);
  await expectText(".line:first-child", `text = '${markup}'`);
  await expectText(".globals .value", `'${markup}'`);
  await expectText("#output", `${markup}\n`);
  assert.deepEqual(await page.evaluate(() => [document.scripts.length, document.images.length, byId("ending").className]), [2, 0, "failed"]);
});

test("a cut trace says so, and has no later output", async () => {
  await open("cut");
  await page.click("#last");
  await expectText("#position, #output, #ending:not([hidden])",
    "Step 4 of 4 (cut)", "0\n1\n", "The trace is cut after 4 steps: pass a larger --steps to see more.");
});

test("dozens of objects, with cycles, do not overlap", async () => {
  await open("crowd");
  await page.click("#last");
  const boxes = await page.$$eval(".box", (all) => all.map((box) => box.getBoundingClientRect().toJSON()));
  assert.equal(boxes.length, 50);
  assert.deepEqual(boxes.filter((a, i) => boxes.some((b, j) => i < j && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)), []);
});

test("tasks are all in sight, and Over stays in one", async () => {
  await open("gather");
  await goTo("worker (coroutine 3) starts");
  await expectText("#within", "in Task 3");
  assert.deepEqual(await page.$$eval(".box.generator", (all) => all.filter((box) => inSight(box)).length), 3);
  await goTo("worker (coroutine 2) has to wait, so it pauses");
  await page.click("#over");
  await expectText("#says", "worker (coroutine 2) resumes");
});

test("a thread that waits keeps its frames", async () => {
  await open("threads");
  await goTo("work ran line 5");
  await expectText(".heading", "Module", "Stack", "Waiting in Thread 1");
  await expectText(".waiting .row", "n2");
});

test("a row is as wide as its name and value", async () => {
  await open("bank");
  await goTo("deposit ran line 7");
  await expectText(".row.changed span", "current_balance", "1250.75");
  const spoilt = await page.$$eval(".row span, .title > *", (all) => all.filter((part) => {
    const [lines, box] = [linesOf(part), part.closest(".box").getBoundingClientRect()];
    return lines.length > 1 && part.textContent.length < 24 || lines.some((line) => line.right > box.right) || part.scrollWidth > part.clientWidth + 1;
  }).map((part) => part.textContent));
  assert.deepEqual(spoilt, []);
});

test("long lines wrap, and their pane can be resized", async () => {
  await open("bank");
  await goTo("deposit ran line 7");
  const measure = () => page.$eval(".line.now", (line) => ({
    height: line.offsetHeight, inSight: linesOf(line).every((r) => inSight(line, r)), scrolls: byId("source").scrollWidth > byId("source").clientWidth,
  }));
  const narrow = await measure();
  const { x, y, height } = await (await page.$("#splitter")).boundingBox();
  await page.mouse.move(x + 5, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(900, y + height / 2, { steps: 3 });
  await page.mouse.up();
  const wide = await measure();
  assert.ok(narrow.inSight && wide.inSight && !narrow.scrolls && wide.height < narrow.height, JSON.stringify({ narrow, wide }));
});

test("the address follows the step, and the step the address", async () => {
  await open("counter", DESKTOP, "#3");
  const entries = await page.evaluate(() => history.length);
  await press("ArrowRight", "ArrowRight");
  await page.waitForFunction(() => location.hash === "#5");
  assert.equal(await page.evaluate(() => history.length), entries);
  await page.evaluate(() => { location.hash = "#9"; });
  await page.waitForFunction(() => byId("position").textContent === "Step 9 of 14");
});

for (const [device, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`a traceback's last line is in sight on a ${device}`, async () => {
    await open("traceback", viewport);
    await page.click("#last");
    assert.match((await texts("#report"))[0], /^Traceback[^]*\nZeroDivisionError: division by zero$/);
    assert.ok(await page.$eval("#report", (report) => inSight(report, linesOf(report).at(-1)) && inSight(byId("verdict"))));
  });

  for (const name of ["bank", "gather"]) {
    test(`each step of ${name} shows its line, its change and the controls together on a ${device}`, async () => {
      await open(name, viewport);
      const missed = await page.evaluate(() => trace.steps.flatMap((step, index) => {
        go(index);
        const all = (selector) => [...document.querySelectorAll(selector)];
        const changes = all(".row.changed");
        const shown = {
          line: inSight(all(".line.now")[0]),
          controls: inSight(byId("forward")) && inSight(byId("says")),
          change: changes.length === 0 || changes.some((row) => inSight(row)) || all(".active.new").some((box) => inSight(box.firstChild)),
          output: !step.output || inSight(byId("fresh"), linesOf(byId("fresh")).at(-1)),
        };
        return Object.keys(shown).filter((part) => !shown[part]).map((part) => `${part} of step ${index + 1}`);
      }));
      assert.deepEqual(missed, []);
    });
  }
}

test("a step of a long trace rewrites only what it changes", async () => {
  await open("chatty", DESKTOP, "#801");
  const { written, isWhole, endsInSight } = await page.evaluate(() => {
    const observer = new MutationObserver(() => {});
    observer.observe(document.body, { childList: true, subtree: true });
    go(current + 1);
    const added = observer.takeRecords().flatMap((record) => [...record.addedNodes]);
    return {
      written: { characters: added.reduce((sum, node) => sum + node.textContent.length, 0), boxes: added.filter((node) => node.matches?.(".box")).length },
      isWhole: byId("output").textContent === trace.steps.slice(0, current + 1).map((step) => step.output ?? "").join(""),
      endsInSight: inSight(byId("fresh"), linesOf(byId("fresh")).at(-1)),
    };
  });
  assert.ok(written.characters < 20_000 && written.boxes <= 2 && isWhole && endsInSight, JSON.stringify({ written, isWhole, endsInSight }));
});
