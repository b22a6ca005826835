/** The review page in headless Chromium. With a folder as its argument, it leaves screenshots and PDFs there. */
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { launchChromium } from '../../scripts/chromium.mjs'
import { demoJournal } from '../../scripts/demo-journal.mjs'

const [shots] = process.argv.slice(2)
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true }
const DESKTOP = { viewport: { width: 1200, height: 800 } }
const MARKUP = '</title><img src=x onerror="document.title=1"> & "quotes"'

const demo = demoJournal()
const browser = await launchChromium()

/** Opens a review, and fails on any request, script error or breach of the page's policy. */
async function visit(args, options, check) {
  const file = join(demo.folder, 'review.html')
  demo.etrace(['review', ...args, '--html', file])
  const context = await browser.newContext({ offline: true, ...options })
  const page = await context.newPage()
  const trouble = []
  page.on('request', (request) => request.isNavigationRequest() || trouble.push(request.url()))
  page.on('console', (message) => trouble.push(message.text()))
  page.on('pageerror', (error) => trouble.push(error.message))
  await page.goto(pathToFileURL(file).href)
  await check(page)
  assert.deepEqual(trouble, [])
  await context.close()
}

/** The text's contrast with its card, as WCAG defines it, and the card's luminance. */
const contrastOf = (page, selector) =>
  page.$eval(selector, (element) => {
    const luminance = (colour) =>
      [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => {
        const channel = colour.match(/\d+/g)[at] / 255
        return sum + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4)
      }, 0)
    const ink = luminance(getComputedStyle(element).color) + 0.05
    const card = luminance(getComputedStyle(element.closest('section')).backgroundColor) + 0.05
    return { ratio: Math.max(ink / card, card / ink), isDark: card < 0.5 }
  })

async function looksRight(page, name, isDark) {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} scrolls sideways`)
  assert.doesNotMatch(await page.content(), /NaN|undefined|\[object/)
  const contrast = await contrastOf(page, 'section p')
  assert.ok(contrast.ratio >= 4.5, `${name} has faint text`)
  assert.equal(contrast.isDark, isDark, name)
  if (shots) await page.screenshot({ path: join(shots, `${name}.png`), fullPage: true })
}

const chosen = (page) => page.locator('output').textContent()

async function press(page, steps) {
  for (const [key, day] of steps) {
    await page.keyboard.press(key)
    assert.ok((await chosen(page)).includes(day), `${key} should reach ${day}, not ${await chosen(page)}`)
  }
}

const REVIEWS = {
  year: ['--year'],
  month: ['2026-02'],
  week: ['--week'],
  shared: ['--from', '2026-02-01', '--share', '--tracker', 'sleep,run'],
}

try {
  for (const [name, args] of Object.entries(REVIEWS)) {
    await visit(args, DESKTOP, async (page) => {
      await looksRight(page, `${name}-desktop`, false)
      await page.emulateMedia({ colorScheme: 'dark' })
      await looksRight(page, `${name}-dark`, true)
      await page.setViewportSize(PHONE.viewport)
      await looksRight(page, `${name}-phone`, true)
      await page.emulateMedia({ media: 'print' })
      assert.equal((await contrastOf(page, 'section p')).isDark, false, 'paper is white in dark mode too')
      const pdf = await page.pdf({ format: 'A4', path: shots && join(shots, `${name}.pdf`) })
      const pages = pdf.toString('latin1').match(/\/Type \/Page\b/g).length
      assert.ok(pages <= 4, `${name} prints on ${pages} pages`)
    })
  }

  await visit(['--year'], DESKTOP, async (page) => {
    await press(page, [
      ['Tab', '15 March'],
      ['ArrowLeft', '14 March'],
      ['ArrowUp', '14 February'],
      ['Home', ' 1 January'],
      ['ArrowLeft', ' 1 January'],
      ['ArrowDown', ' 1 February'],
    ])
    await page.keyboard.press('Tab')
    assert.equal(await page.locator('button:focus').count(), 0, 'the pixels are one tab stop')
    await page.locator('summary').press('Enter')
    assert.ok(await page.locator('table.days').isVisible())
  })

  await visit(['--from', '2025-06-01'], PHONE, async (page) => {
    await page.getByRole('button', { name: 'Tuesday 10 February 2026' }).tap()
    assert.match(await chosen(page), /10 February/)
    await press(page, [
      ['ArrowDown', '11 February'],
      ['ArrowRight', '11 March'],
    ])
  })

  await visit(['2026-02'], { ...DESKTOP, javaScriptEnabled: false }, async (page) => {
    assert.ok((await page.locator('table.days tbody tr').count()) > 10)
  })

  demo.etrace(['note', 'add', '--date', '2020-01-01', MARKUP])
  await visit(['2020-01'], DESKTOP, async (page) => {
    assert.equal(await page.locator('table.days td').last().textContent(), MARKUP)
    assert.equal(await page.locator('img').count(), 0)
  })
  console.log('ok   the review page: layout, contrast, print, keyboard, touch, no network')
} finally {
  await browser.close()
  demo.remove()
}
