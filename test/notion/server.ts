/** A loopback stand-in for Notion's API that enforces its documented limits, and fails when told to. */
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { stringify } from 'smol-toml'
import { configure } from '../support/configure.ts'
import { tempDir } from '../support/journal.ts'
import { checkChildren, checkContent, checkRichText, demand } from './limits.ts'

export const TOKEN = 'ntn_fictional_token'
const PARENT = '0123456789abcdef0123456789abcdef'
const fault = (status, code, message = code) => Object.assign(new Error(message), { status, code })
const FAULTS = { 429: 'rate_limited', 500: 'internal_server_error' }

function workspace() {
  const nodes = new Map([[PARENT, { id: PARENT, children: [] }]])
  const uploads = new Map()
  const find = (id) => {
    if (!nodes.has(id)) throw fault(404, 'object_not_found')
    return nodes.get(id)
  }
  function add(parent, type, { children = [], ...content }, at = parent.children.length, user = 'bot') {
    demand(!content.file_upload || uploads.get(content.file_upload.id), 'the file was not sent')
    const node = { id: randomUUID(), type, content, parent, children: [], creator: user, editor: user }
    nodes.set(node.id, node)
    parent.children.splice(at, 0, node)
    for (const child of children) add(node, child.type, child[child.type])
    return node
  }
  function remove(node) {
    node.parent.children.splice(node.parent.children.indexOf(node), 1)
    node.trashed = true
  }
  const shown = ({ id, type, content: { file_upload, ...content }, children, creator, editor }) => ({
    ...{
      object: 'block',
      id,
      type,
      has_children: children.length > 0,
      created_by: { id: creator },
      last_edited_by: { id: editor },
    },
    [type]: file_upload
      ? { ...content, type: 'file', file: { url: `https://files.example/${randomUUID()}` } }
      : content,
  })
  const page = ({ id, content, trashed = false }) => ({
    ...{ object: 'page', id, url: `https://notion.example/${id}`, in_trash: trashed, archived: trashed },
    properties: { title: { type: 'title', title: [{ plain_text: content.title }] } },
  })
  function titleOf({ properties }) {
    checkRichText(properties.title.title)
    return { title: properties.title.title[0].text.content }
  }
  const routes = {
    'GET users/me': () => ({ id: 'bot' }),
    'POST pages': (_, body) => page(add(find(body.parent.page_id), 'child_page', titleOf(body))),
    'GET pages/ID': (id) => page(find(id)),
    'PATCH pages/ID': (id, body) => page(Object.assign(find(id), { content: titleOf(body) })),
    'GET blocks/ID/children'(id, _, request) {
      const { children } = find(id)
      const start = Number(request.query.get('start_cursor') ?? 0)
      const has_more = start + 100 < children.length
      return {
        results: children.slice(start, start + 100).map(shown),
        has_more,
        next_cursor: has_more ? String(start + 100) : null,
      }
    },
    'PATCH blocks/ID/children'(id, { children, after, position }, { version }) {
      const parent = find(id)
      demand(!parent.trashed, 'the block is archived')
      demand(!after || version < '2026-03-11', 'after was replaced by position')
      checkChildren(children, parent.content.table_width)
      const anchor = after ?? position?.after_block?.id
      const at = anchor
        ? parent.children.indexOf(find(anchor)) + 1
        : position?.type === 'start'
          ? 0
          : parent.children.length
      return { results: children.map((child, index) => shown(add(parent, child.type, child[child.type], at + index))) }
    },
    'PATCH blocks/ID'(id, body) {
      const node = find(id)
      demand(body[node.type], "a block's type cannot change")
      checkContent(node.type, body[node.type], node.parent.content.table_width)
      return shown(Object.assign(node, { content: { ...node.content, ...body[node.type] }, editor: 'bot' }))
    },
    'DELETE blocks/ID': (id) => remove(find(id)) ?? {},
    'POST file_uploads': () => ({ id: randomUUID() }),
    async 'POST file_uploads/ID/send'(id, _, { bytes, type }) {
      const form = await new Response(bytes, { headers: { 'content-type': type } }).formData()
      uploads.set(id, await form.get('file').text())
      return { id }
    },
  }
  return { nodes, uploads, routes, add, remove, parent: find(PARENT) }
}

/** Everything written in a block and the blocks inside it, one line a block. */
export const textOf = (node) =>
  [
    (node.content.cells ?? [node.content.rich_text ?? node.content.caption ?? []])
      .map((texts) => texts.map(({ text }) => text.content).join(''))
      .join('|'),
    ...node.children.map(textOf),
  ]
    .filter(Boolean)
    .join('\n')

export async function startNotion(journal) {
  const { routes, ...space } = workspace()
  const notion = {
    ...space,
    requests: [],
    refused: [],
    /** Given the route and the request's number: 429, 500, `500 after` (the write lands), `silence` (it lands too), `{landsAfter: promise}` (the connection drops), or nothing. */
    misbehave: (_route, _number) => undefined,
    pages: () => space.parent.children,
  }
  async function answer(request) {
    const url = new URL(request.url, 'http://127.0.0.1')
    const id = /[\da-f-]{32,}/.exec(url.pathname)?.[0]
    const route = `${request.method} ${url.pathname.replace(/^\/v1\//, '').replace(id, 'ID')}`
    const bytes = await buffer(request)
    const { authorization, 'content-type': type, 'notion-version': version } = request.headers
    const trouble = await notion.misbehave(route, notion.requests.push({ route, at: performance.now() }))
    if (authorization !== `Bearer ${TOKEN}`) throw fault(401, 'unauthorized', `Bad token: ${authorization}`)
    if (FAULTS[trouble]) throw fault(trouble, FAULTS[trouble])
    if (trouble?.landsAfter) {
      request.socket.destroy()
      await trouble.landsAfter
    }
    demand(version && routes[route] && bytes.length <= 500_000, `no version, no such route or too large: ${route}`)
    const result = await routes[route](id, type === 'application/json' && JSON.parse(bytes), {
      query: url.searchParams,
      version,
      bytes,
      type,
    })
    if (trouble === '500 after') throw fault(500, FAULTS[500])
    return trouble === 'silence' ? new Promise(() => {}) : result
  }
  const server = createServer(async (request, response) => {
    const body = await answer(request).catch(({ status = 400, code = 'validation_error', message }) => {
      if (status === 400) notion.refused.push(message)
      response.writeHead(status, status === 429 ? { 'retry-after': String(notion.retryAfter ?? 0) } : {})
      return { object: 'error', status, code, message }
    })
    response.end(JSON.stringify(body))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')

  const file = join(tempDir(), 'notion.toml')
  const api_url = `http://127.0.0.1:${server.address().port}/v1`
  const setCredentials = (changes = {}) =>
    writeFileSync(
      file,
      stringify({ token: TOKEN, parent_page_id: PARENT, api_url, requests_per_second: 2000, ...changes }),
    )
  setCredentials()
  configure(journal, {}, { notion: file })
  const close = () => server.close().closeAllConnections()
  return Object.assign(notion, { file, setCredentials, close })
}
