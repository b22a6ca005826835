/** A desktop notification, through the program that each system has for it. */
import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { systemCode } from '../core/errors.ts'
import type { Env } from '../core/io.ts'

const TITLE = 'etrace'
const BALLOON = `Add-Type -AssemblyName System.Windows.Forms, System.Drawing
$icon = New-Object System.Windows.Forms.NotifyIcon -Property @{ Icon = [Drawing.SystemIcons]::Information; Visible = $true }
$icon.ShowBalloonTip(10000, '${TITLE}', $env:ETRACE_NOTICE, 'None'); Start-Sleep 6; $icon.Dispose()`

/** The text is never part of a script. */
function notifier(text: string): [string, string[]] {
  const script = ['on run argv', `display notification (item 1 of argv) with title "${TITLE}"`, 'end run']
  if (process.platform === 'darwin') return ['osascript', [...script.flatMap((line) => ['-e', line]), text]]
  if (process.platform === 'win32') return ['powershell', ['-NoProfile', '-NonInteractive', '-Command', BALLOON]]
  if (process.platform === 'android') return ['termux-notification', ['--title', TITLE, '--content', text]]
  return ['notify-send', [TITLE, text]]
}

/** Resolves to what went wrong, if anything did. */
export async function notifyDesktop(text: string, env: Env): Promise<string | undefined> {
  const [program, words] = notifier(text)
  // cron does not say where the desktop's session is, and notify-send looks for it in this folder.
  const session = { XDG_RUNTIME_DIR: `/run/user/${process.getuid?.()}`, ...env, ETRACE_NOTICE: text }
  try {
    await promisify(execFile)(program, words, { env: session, timeout: 20_000, windowsHide: true })
    return undefined
  } catch (error) {
    return systemCode(error) === 'ENOENT' ? `${program} was not found; install it, or set up mail` : `${program} failed`
  }
}
