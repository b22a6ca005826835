/** Starts the Chromium on PATH, or the one that $CHROMIUM names, headless. */
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

export function launchChromium() {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'))
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync)
  if (!executablePath) throw new Error('no chromium on PATH; install it, or set CHROMIUM to a browser of that family')
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', '--disable-lcd-text'] })
}
