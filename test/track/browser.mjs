/** The review page in headless Chromium. With a folder as its argument, it leaves screenshots and PDFs there. */
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { launchChromium } from '../../scripts/chromium.mjs'
import { demoJournal } from '../../scripts/demo-journal.mjs'

const [shots] = process.argv.slice(2)
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true }
const DESKTOP = { viewport: { width: 1200, height: 800 } }
const MARKUP = '</title><img src=x onerror="document.title=1"> & "quotes"'

const demo = demoJournal()
let visits = 0
const browser = await launchChromium()

/** Opens a review, and fails on any request, script error or breach of the page's policy. */
async function visit(args, options, check) {
  const file = join(demo.folder, `review-${visits++}.html`)
  demo.etrace(['review', ...args, '--html', file])
  const context = await browser.newContext({ offline: true, ...options })
  const page = await context.newPage()
  const trouble = []
  page.on(
    'request',
    (request) => request.isNavigationRequest() || request.url().startsWith('data:') || trouble.push(request.url()),
  )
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
  appointment: ['--appointment', '--tracker', 'sleep,run', '--score', 'phq9'],
  years: ['--from', '2016-01-01'],
}

try {
  demo.etrace(['track', 'event', 'started therapy', '--date', '2026-02-14'])
  demo.etrace(['track', 'score', 'phq9', ...'121101000'])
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
      assert.ok(pages <= (name === 'appointment' ? 2 : 5), `${name} prints on ${pages} pages`)
    })
  }

  await visit(['--year'], DESKTOP, async (page) => {
    await page.locator('.days button[tabindex="0"]').focus()
    await press(page, [
      ['ArrowLeft', '14 March'],
      ['ArrowUp', '14 February'],
      ['Home', ' 1 January'],
      ['ArrowLeft', ' 1 January'],
      ['ArrowDown', ' 1 February'],
    ])
    await page.keyboard.press('Tab')
    assert.equal(await page.locator('button.cell:focus').count(), 0, 'the pixels are one tab stop')
    await page.locator('.card summary').press('Enter')
    assert.ok(await page.locator('table.days').isVisible())
  })

  await visit(['--from', '2025-06-01'], PHONE, async (page) => {
    await page.locator('.month', { hasText: 'Feb' }).tap()
    const day = page.locator('.cell[data-day="2026-02-10"]')
    const { width, height } = await day.boundingBox()
    assert.ok(Math.min(width, height) >= 44, `a day is ${width} by ${height} under a thumb`)
    await day.tap()
    assert.match(await page.locator('dialog').innerText(), /10 February 2026.*#sleep/s)
    const { y } = await page.locator('dialog article').boundingBox()
    assert.ok(y > 0 && y < PHONE.viewport.height / 2, 'the note opens in view')
    await page.getByRole('button', { name: 'Later day' }).tap()
    assert.match(await page.locator('dialog h2').innerText(), /11 February/)
  })

  await visit(['2026-02'], { ...DESKTOP, javaScriptEnabled: false }, async (page) => {
    await page.locator('.note summary').first().click()
    assert.ok(await page.locator('.note article').first().isVisible())
  })

  const photo = join(demo.folder, 'heron.svg')
  writeFileSync(photo, '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>')
  demo.etrace(['note', 'add', '--date', '2020-01-01', MARKUP])
  demo.etrace(['note', 'add', '--date', '2020-01-02', 'Un héron gris', '--attach', photo])
  await visit(['--from', '2020-01-01'], DESKTOP, async (page) => {
    assert.ok((await page.locator('#n2020-01-01 article').textContent()).includes(MARKUP))
    assert.equal(await page.locator('img').count(), 1)
    assert.equal(await page.locator('button.cell:visible').count(), 0, 'years open as an overview')
    await page.getByRole('searchbox').fill('GRIS heron')
    assert.equal(await page.locator('.note:visible').count(), 1)
    await page.locator('.note:visible summary').click()
    await page.waitForFunction(() => document.querySelector('img').naturalWidth === 30)
  })
  console.log('ok   the review page: layout, contrast, print, keyboard, touch, notes, photos, no network')
} finally {
  await browser.close()
  demo.remove()
}
