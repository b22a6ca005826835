/** Adds a commit's lines to a log, once. A log is never truncated: another program may have written after us. */
import { fsyncSync, writeFileSync } from 'node:fs'
import { isObject } from '../core/fields.ts'
import { withFile } from './disk.ts'
import { endsMidLine, fileSource, type LogSource, lines, parseLine } from './log-source.ts'
import type { AppendStep } from './pending.ts'
import type { Workbench } from './workbench.ts'

function idOf(line: string): unknown {
  const record = parseLine(line)
  return isObject(record) ? record.id : undefined
}

/** After a crash: the lines that are not there byte for byte, less those whose id another record has taken. */
function missingLines(step: AppendStep, source: LogSource, bench: Workbench): { missing: string[]; lastLine: number } {
  const missing = new Map(step.lines.map((line) => [idOf(line), line]))
  const taken = new Set<unknown>()
  let lastLine = 0
  for (const { start, text } of lines(source)) {
    const id = idOf(text)
    if (missing.get(id) === text.trimEnd()) missing.delete(id)
    else if (missing.has(id)) taken.add(id)
    lastLine = start
  }
  for (const [id, line] of missing) {
    if (!taken.has(id)) continue
    bench.keepInRecovered(step.path, `${line}\n`, `another record took the id ${id} before a write was finished; ours`)
    missing.delete(id)
  }
  return { missing: [...missing.values()], lastLine }
}

export function applyAppend(step: AppendStep, bench: Workbench): void {
  const target = bench.target(step.path)
  const source = fileSource(target)
  const { missing, lastLine } =
    source.stamp === step.was ? { missing: step.lines, lastLine: undefined } : missingLines(step, source, bench)
  let bytes = Buffer.from(missing.map((line) => `${line}\n`).join(''))
  if (endsMidLine(source)) {
    const torn = lastLine === undefined ? undefined : source.read(lastLine, source.size)
    const isOurs = torn && bytes.subarray(0, torn.length).equals(torn)
    bytes = isOurs ? bytes.subarray(torn.length) : Buffer.concat([Buffer.from('\n'), bytes])
  }
  withFile(target, 'a', (fd) => {
    writeFileSync(fd, bytes)
    fsyncSync(fd)
  })
  bench.confirm(step.path, source.read(source.size, source.size + bytes.length), bytes)
}
