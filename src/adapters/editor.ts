import { spawnSync } from 'node:child_process'
import { parse } from 'shell-quote'
import { EtraceError, systemCode } from '../core/errors.ts'
import type { Env } from '../core/io.ts'

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open -t', linux: 'xdg-open' }

/** Waits for the person's editor. Its exit status says nothing about the note, and is ignored. */
export function openInEditor(path: string, env: Env): void {
  const line = env.VISUAL?.trim() || env.EDITOR?.trim() || OPENERS[process.platform] || ''
  const [program, ...args] = parse(line, env).filter((word) => typeof word === 'string')
  if (!program) throw new EtraceError('usage', 'edit: no editor is known; set $EDITOR')
  // Where stdout is a pipe it is kept for the result, and the editor draws on stderr.
  const { error } = spawnSync(program, [...args, path], { env, stdio: ['inherit', process.stdout.isTTY ? 1 : 2, 2] })
  if (error)
    throw new EtraceError(
      'failed',
      `cannot start ${program} (${systemCode(error)})`,
      `set $EDITOR, or open ${path} yourself`,
    )
}
