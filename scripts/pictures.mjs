/** Makes the manual's pictures from the demo journal. It needs the build, Chromium and the DejaVu fonts. */
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { parse } from 'shell-quote'
import { launchChromium } from './chromium.mjs'
import { demoJournal } from './demo-journal.mjs'

const FOLDER = process.argv[2] ?? fileURLToPath(new URL('../docs/pictures', import.meta.url))
const COLUMNS = 62

const TYPED = ['"Swam after work with @robin #swim:1km"', 'recall "whose recipe book was it?" --limit 1', 'findings']

const COLOURS = { 31: '#f2777a', 32: '#8fd17f', 33: '#f2c866', 34: '#7aa9f2', 35: '#cc99e8', 36: '#62c6cc', 39: '' }
const STYLE = `
body { margin: 0 }
main { display: inline-flex; gap: 12px }
div { width: 440px; border: 1px solid #8884; border-radius: 10px; background: top / 100% no-repeat }
pre { width: ${COLUMNS}ch; margin: 0; padding: 20px 24px; border-radius: 10px; background: #181b22; color: #e4e4e0;
  font: 14px/19px 'DejaVu Sans Mono', monospace }`

/** The styles that etrace's views use, as spans. */
function ansiToHtml(output) {
  const pen = { colour: '', bold: false, dim: false, inverse: false }
  const spans = `0m${output}`.split('\x1b[').map((piece) => {
    const end = piece.indexOf('m')
    const [code, , ...rgb] = piece.slice(0, end).split(';').map(Number)
    pen.colour = code === 38 ? `rgb(${rgb})` : (COLOURS[code] ?? pen.colour)
    if (code === 22) Object.assign(pen, { bold: false, dim: false })
    if (code === 1 || code === 2) pen[code === 1 ? 'bold' : 'dim'] = true
    if (code === 7 || code === 27) pen.inverse = code === 7
    const rules = [
      pen.colour && `color: ${pen.colour}`,
      pen.bold && 'font-weight: 700',
      pen.dim && 'opacity: .62',
      pen.inverse && 'color: #181b22; background: #e4e4e0',
    ]
    const text = piece.slice(end + 1).replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`)
    return `<span style="${rules.filter(Boolean).join('; ')}">${text}</span>`
  })
  return spans.join('')
}

const demo = demoJournal()
const browser = await launchChromium()
try {
  mkdirSync(FOLDER, { recursive: true })
  const page = await browser.newPage({ viewport: { width: 1000, height: 760 }, offline: true })
  const file = join(demo.folder, 'review.html')
  demo.etrace(['review', '--year', '--html', file])
  await page.goto(pathToFileURL(file).href)
  async function fromPixels(width, path) {
    const { height } = page.viewportSize()
    await page.setViewportSize({ width, height })
    const { y } = await page.locator('section', { hasText: 'in pixels' }).first().boundingBox()
    return page.screenshot({ path, fullPage: true, clip: { x: 0, y: y - 10, width, height } })
  }
  await fromPixels(1000, join(FOLDER, 'page.png'))
  const narrow = (await fromPixels(640)).toString('base64')

  const env = { COLUMNS: String(COLUMNS), FORCE_COLOR: '1', COLORTERM: 'truecolor' }
  const shown = (line) => `\x1b[2m$\x1b[22m etrace ${line}\n${demo.etrace([...parse(line), '--pretty'], env)}`
  const terminal = `<pre>${ansiToHtml(TYPED.map(shown).join('\n'))}</pre>`
  const review = `<div style="background-image: url(data:image/png;base64,${narrow})"></div>`
  await page.setViewportSize({ width: 1100, height: 900 })
  await page.goto('about:blank')
  await page.setContent(`<style>${STYLE}</style><main>${terminal}${review}</main>`)
  await page.locator('main').screenshot({ path: join(FOLDER, 'first.png'), omitBackground: true })
} finally {
  await browser.close()
  demo.remove()
}
