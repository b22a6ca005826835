/** The request limits of Notion's API reference. Each function throws what is wrong. */

export function demand(condition, message) {
  if (!condition) throw Object.assign(new Error(message), { status: 400, code: 'validation_error' })
}

const TEXT_TYPES = /^(paragraph|heading_[123]|(bulleted|numbered)_list_item|to_do|quote|code)$/
const PARENT_TYPES = /^(paragraph|(bulleted|numbered)_list_item|to_do|quote|table)$/

export function checkRichText(texts) {
  demand(Array.isArray(texts) && texts.length <= 100, 'rich text should have at most 100 items')
  for (const { text } of texts) {
    demand(text.content.length <= 2000, 'text.content.length should be at most 2000')
    demand(text.content.isWellFormed(), 'text.content holds half a character')
    demand(!text.link || (text.link.url.length <= 2000 && URL.canParse(text.link.url)), 'Invalid URL for link')
  }
}

export function checkContent(type, content, tableWidth) {
  demand(TEXT_TYPES.test(type) || /^(table|table_row|divider|image)$/.test(type), `unknown type ${type}`)
  if (TEXT_TYPES.test(type)) checkRichText(content.rich_text)
  demand((type === 'table_row') === (tableWidth !== undefined), 'a table holds rows, and only a table does')
  if (type === 'table_row') {
    demand(content.cells.length === tableWidth && tableWidth <= 100, 'a row must be as wide as its table')
    content.cells.forEach(checkRichText)
  }
  if (type === 'code') demand(content.language, 'code.language should be defined')
  if (type === 'image') demand(content.external?.url || content.file_upload?.id, 'an image needs a source')
  if (content.external) demand(/\.\w+$/.test(new URL(content.external.url).pathname), 'Invalid image url.')
}

/** Returns how many blocks the request holds. */
export function checkChildren(children, tableWidth, depth = 0) {
  demand(children.length <= 100, 'children.length should be at most 100')
  demand(depth <= 2, 'at most two levels of nesting')
  let count = children.length
  for (const block of children) {
    const content = block[block.type]
    checkContent(block.type, content, tableWidth)
    demand(block.type !== 'table' || content.children?.length > 0, 'a table needs a row')
    demand(!content.children || PARENT_TYPES.test(block.type), `${block.type} cannot have children`)
    if (content.children) count += checkChildren(content.children, content.table_width, depth + 1)
  }
  demand(count <= 1000, 'at most 1000 blocks in a request')
  return count
}
