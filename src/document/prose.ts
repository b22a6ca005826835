import { proseOf } from './markdown.ts'

export { proseOf }

const FENCE = /^[ \t>]*(?:[-*+] (?:\d\d:\d\d )?)?(`{3,}(?!.*`)|~{3,})/

/** The fence of the code block that is open after a line, given the one that was open before it; empty for none. */
export function fenceAfter(fence: string, line: string): string {
  const mark = FENCE.exec(line)?.[1]
  if (!fence) return mark ?? ''
  return mark?.startsWith(fence) && line.trimEnd().endsWith(mark) ? '' : fence
}

export const withoutHeadings = (text: string): string => proseOf(text, ['heading'])
