/** The only use of the Markdown library. */
import type { Tree } from '@lezer/common'
import { parser, Table } from '@lezer/markdown'

const UNUSED = ['Emphasis', 'Entity', 'HardBreak']
const withInlines = parser.configure([Table, { remove: UNUSED }])
const blocksOnly = withInlines.configure({ remove: ['Escape', 'InlineCode', 'HTMLTag', 'Link', 'Image', 'LinkEnd'] })

/** Blocks alone take half the time. */
export const parseMarkdown = (text: string, inlines: boolean): Tree => (inlines ? withInlines : blocksOnly).parse(text)
