// Uses each report.html in Chromium as a reviewer would, and prints a line for each fault.
// Usage: node browse.cjs FOLDER...   It leaves screenshots and PDFs in each folder.
const {readFileSync} = require('node:fs');
const {execFileSync} = require('node:child_process');
const {pathToFileURL} = require('node:url');
const puppeteer = require('puppeteer-core');
const axe = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

const LAPTOP = {width: 1280, height: 720};
const PHONE = {width: 375, height: 667, isMobile: true};

async function accessibility(page) {
  await page.evaluate(axe);
  // The cases are all alike, and checking thousands would take minutes.
  const {violations} = await page.evaluate(() => {
    document.querySelectorAll('.class ~ .class, .case ~ .case').forEach(it => it.remove());
    [...document.links].filter(link => !document.querySelector(link.hash)).forEach(link => link.hash = 'cases');
    document.querySelectorAll('details').forEach(it => it.open = true);
    return axe.run({resultTypes: ['violations']});
  });
  return violations.map(it => `axe ${it.id}: ${it.nodes[0].html.slice(0, 150)}`);
}

const firstScreen = page => page.evaluate(() =>
  ['h1', '.lead', '.next']
    .filter(part => document.querySelector(part).getBoundingClientRect().bottom > innerHeight)
    .map(part => `${part} is below the first screen`));

const links = page => page.evaluate(() =>
  [...document.links].filter(link => !document.getElementById(link.hash.slice(1))).map(link => `dead link ${link.hash}`));

const phone = page => page.evaluate(width => {
  const faults = document.documentElement.scrollWidth > width ? ['the page is wider than a phone'] : [];
  for (const box of document.querySelectorAll('main > .scroll')) {
    box.scrollTo(box.scrollWidth, box.scrollHeight);
    const edge = box.getBoundingClientRect();
    const row = box.querySelector('tbody tr:last-child th').getBoundingClientRect();
    const column = box.querySelector('thead th:last-child').getBoundingClientRect();
    if (row.left < edge.left - 1 || column.top < edge.top - 1) faults.push(`names scroll away in ${box.ariaLabel}`);
  }
  return faults;
}, PHONE.width);

const grey = page => page.evaluate(() => {
  const marks = [...document.querySelectorAll('td[class]')].map(cell => [cell.textContent[0], cell.className]);
  const tones = new Map(marks);
  return marks.some(([mark, tone]) => tones.get(mark) !== tone) ? ['two tones differ by colour alone'] : [];
});

// From the matrix to a class, on to a cell's transcript, and back.
async function keyboard(page) {
  const focused = selector => page.evaluate(it => document.activeElement.matches(it) && document.activeElement.checkVisibility(), selector);
  await page.focus('[aria-label^="The matrix"]');
  for (const [link, target] of [['th a', '[id^=class-]'], ['td a', '.cell'], ['.cell a', '[id^=class-]']]) {
    for (let tabs = 0; tabs < 4 && !await focused(link); tabs++) await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.waitForFunction(it => document.querySelector(`${it}:target`), {}, target);
    if (!await focused(target)) return [`the focus does not follow to ${target}`];
  }
  return [];
}

// A text fragment runs the same search as Ctrl-F, which no test can press.
async function search(page, url) {
  const why = await page.$$eval('.case > div:first-of-type > p', all => all.pop().textContent);
  await page.goto('about:blank');
  await page.goto(`${url}#:~:text=${encodeURIComponent(why).replaceAll('-', '%2D')}`);
  await page.waitForFunction(text => [...document.querySelectorAll('.case p')].some(it => it.textContent === text && it.checkVisibility()), {}, why);
  return [];
}

// What is cut off at the edge of the paper is missing from the PDF's text too.
async function print(page, folder, format) {
  const wanted = await page.$$eval('.finding pre, main > .scroll tr', all => all.map(it => it.textContent));
  const path = `${folder}/${format}.pdf`;
  await page.pdf({path, format});
  const squeezed = text => text.replace(/\s/g, '');
  const text = squeezed(execFileSync('pdftotext', ['-raw', path, '-'], {encoding: 'utf8', maxBuffer: 1e8}));
  return wanted.filter(it => !text.includes(squeezed(it))).map(it => `${format} lacks ${it}`);
}

async function faultsOf(browser, folder) {
  const url = pathToFileURL(`${folder}/report.html`).href;
  const page = await browser.newPage();
  const faults = [];
  page.on('request', request => request.url().startsWith(url) || faults.push(`it fetches ${request.url()}`));
  await page.setViewport(LAPTOP);
  await page.goto(url);
  await page.screenshot({path: `${folder}/laptop.png`});
  if (await page.$('script')) faults.push('it has a script');
  faults.push(...await firstScreen(page), ...await links(page), ...await grey(page));
  faults.push(...await print(page, folder, 'A4'), ...await print(page, folder, 'Letter'));
  if (await page.$('#matrix')) faults.push(...await keyboard(page), ...await search(page, url));
  faults.push(...await accessibility(page));

  await page.goto('about:blank');
  await page.setViewport(PHONE);
  await page.emulateMediaFeatures([{name: 'prefers-color-scheme', value: 'dark'}]);
  await page.goto(url);
  await page.screenshot({path: `${folder}/phone.png`});
  faults.push(...await firstScreen(page), ...await phone(page), ...await accessibility(page));
  await page.close();
  return faults;
}

(async () => {
  // Chromium's sandbox does not start as root, which CI is. It opens only the gate's own files.
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], {encoding: 'utf8'}).trim();
  const browser = await puppeteer.launch({executablePath, pipe: true, args: ['--no-sandbox']});
  try {
    for (const folder of process.argv.slice(2)) {
      (await faultsOf(browser, folder)).forEach(fault => console.log(`${folder}: ${fault}`));
    }
  } finally {
    await browser.close();
  }
})();
