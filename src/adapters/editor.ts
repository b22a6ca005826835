import { existsSync } from 'node:fs'
import spawn from 'cross-spawn'
import { parse } from 'shell-quote'
import { EtraceError, systemCode } from '../core/errors.ts'
import type { Env } from '../core/io.ts'

/** `open` returns at once without `-W`, and without `-n` waits until an editor that was open before is quit. */
const OPENERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'open -W -n -t',
  linux: 'xdg-open',
  android: 'nano',
  win32: 'notepad',
}

/** A program's bare path may hold spaces. On Windows a backslash is part of a path, and only double quotes group. */
function wordsOf(line: string, env: Env): string[] {
  if (/[/\\]/.test(line) && existsSync(line)) return [line]
  if (process.platform === 'win32')
    return (line.match(/(?:"[^"]*"|[^\s"])+/g) ?? []).map((word) => word.replaceAll('"', ''))
  return parse(line, env).filter((word) => typeof word === 'string')
}

/** Waits for the person's editor. Its exit status says nothing about the note, and is ignored. */
export function openInEditor(path: string, env: Env): void {
  const line = env.VISUAL?.trim() || env.EDITOR?.trim() || OPENERS[process.platform] || ''
  const [program, ...args] = wordsOf(line, env)
  if (!program) throw new EtraceError('usage', 'edit: no editor is known; set $EDITOR')
  // Where stdout is a pipe it is kept for the result, and the editor draws on stderr.
  const { error } = spawn.sync(program, [...args, path], { env, stdio: ['inherit', process.stdout.isTTY ? 1 : 2, 2] })
  if (error)
    throw new EtraceError(
      'failed',
      `cannot start ${program} (${systemCode(error)})`,
      `set $EDITOR, or open ${path} yourself`,
    )
}
