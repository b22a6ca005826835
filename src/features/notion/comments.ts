/** Obsidian's `%% comments %%` are for the writer alone. */
import { markdownOf, proseOf } from '../../document/markdown.ts'

const MARK = '%%'

function withoutClosed(text: string): string {
  const comments = markdownOf(text).spans.filter(({ kind, from }) => kind === 'comment' && text.startsWith(MARK, from))
  return comments.reduceRight((rest, { from, to }) => rest.slice(0, from) + rest.slice(to), text)
}

/** Takes the sections of one note in order, since a comment that opens a line runs on until it is closed. */
export function commentRemover(): (text: string) => string {
  let open = false
  return (section) => {
    if (!open && !section.includes(MARK)) return section
    const text = withoutClosed(open ? `${MARK}\n${section}` : section)
    const unclosed = proseOf(text, ['code']).search(/^[ \t>*-]*%%/m)
    open = unclosed >= 0
    return open ? text.slice(0, unclosed) : text
  }
}
