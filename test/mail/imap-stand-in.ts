/** Just enough IMAP over TLS for tests that must run without Dovecot. The inbox tests run against both. */
import { once } from 'node:events'
import { createServer as createPlainServer } from 'node:net'
import { createServer, TLSSocket } from 'node:tls'
import { loopbackCertificate } from './certificate.ts'

const headersOf = (source) =>
  source
    .toString('latin1')
    .split('\r\n\r\n')[0]
    .split(/\r\n(?![ \t])/)
const headerOf = (source, name) =>
  headersOf(source)
    .find((line) => line.toLowerCase().startsWith(`${name.toLowerCase()}:`))
    ?.slice(name.length + 1)
    .trim() ?? ''
const literal = (text) => `{${text.length}}\r\n${text}`

function fetched(source, items) {
  if (!items.includes('ENVELOPE')) return `BODY[]<0> ${literal(source.toString('latin1'))}`
  const thread = headersOf(source).filter((line) => /^(in-reply-to|references):/i.test(line))
  const envelope = `ENVELOPE (NIL ${literal(headerOf(source, 'subject'))} NIL NIL NIL NIL NIL NIL NIL NIL)`
  return `${envelope} BODY[HEADER.FIELDS (IN-REPLY-TO REFERENCES)] ${literal(`${thread.join('\r\n')}\r\n\r\n`)}`
}

export async function startImapStandIn(password, { starttls = false } = {}) {
  const folders = { INBOX: [], Sent: [] }
  const state = { uidValidity: 1, dropOn: undefined, commands: [], ignoresSearch: false, loginRefusal: undefined }
  const sockets = new Set()

  function serve(socket, upgraded = false) {
    const capabilities = `CAPABILITY IMAP4rev1${starttls && !socket.encrypted ? ' STARTTLS' : ''}`
    let open
    let buffer = ''
    let appending
    const say = (text) => socket.write(`${text}\r\n`, 'latin1')
    const handlers = {
      CAPABILITY: () => say(`* ${capabilities}`),
      LOGIN: (rest) =>
        state.loginRefusal ?? (rest.includes(password) ? undefined : `NO [AUTHENTICATIONFAILED] Wrong login ${rest}`),
      LIST: (rest) => {
        for (const name of Object.keys(folders))
          if (/[*%]/.test(rest) || rest.includes(name)) say(`* LIST () "/" ${name}`)
      },
      EXAMINE(rest) {
        open = folders[rest.replaceAll('"', '')]
        if (!open) return 'NO [NONEXISTENT] No such folder'
        say(
          `* ${open.length} EXISTS\r\n* OK [UIDVALIDITY ${state.uidValidity}] .\r\n* OK [UIDNEXT ${open.length + 1}] .`,
        )
        return 'OK [READ-ONLY] done'
      },
      'UID SEARCH'(rest) {
        const terms = [...rest.matchAll(/(?:(SUBJECT)|HEADER "?([\w-]+)"?) "?([\w.-]+)/g)]
        const holds = (source) =>
          state.ignoresSearch ||
          terms.some(([, subject, name, word]) => headerOf(source, subject ?? name).includes(word))
        say(`* SEARCH${open.map((source, at) => (holds(source) ? ` ${at + 1}` : '')).join('')}`)
      },
      'UID FETCH'(rest) {
        const [, from, onwards] = /^([\d,]+)(:\*)?/.exec(rest)
        open.forEach((source, at) => {
          const wanted = onwards ? at + 1 >= Math.min(from, open.length) : from.split(',').includes(`${at + 1}`)
          if (wanted) say(`* ${at + 1} FETCH (UID ${at + 1} ${fetched(source, rest)})`)
        })
      },
    }
    function handle(line) {
      const [, tag, name, rest] = /^(\S+) ((?:UID )?\w+) ?(.*)$/.exec(line)
      state.commands.push(`${name} ${rest}`)
      if (state.dropOn?.test(line)) return socket.destroy()
      if (name === 'APPEND') {
        appending = { tag, folder: /\w+/.exec(rest)[0], length: Number(/\{(\d+)\}$/.exec(rest)[1]) }
        return say('+ go on')
      }
      const refusal = handlers[name]?.(rest)
      say(`${tag} ${typeof refusal === 'string' ? refusal : 'OK done'}`)
      if (name === 'STARTTLS')
        serve(new TLSSocket(socket.removeAllListeners('data'), { isServer: true, ...loopbackCertificate() }), true)
      if (name === 'LOGOUT') socket.end()
    }
    sockets.add(socket.setNoDelay())
    socket.on('error', () => {})
    socket.on('data', (chunk) => {
      buffer += chunk.toString('latin1')
      for (let end = 0; ; buffer = buffer.slice(end + 2)) {
        end = buffer.indexOf('\r\n', appending?.length ?? 0)
        if (end < 0) return
        const finished = appending
        if (!finished) handle(buffer.slice(0, end))
        else {
          appending = undefined
          folders[finished.folder]?.push(Buffer.from(buffer.slice(0, end), 'latin1'))
          say(`${finished.tag} ${folders[finished.folder] ? 'OK done' : 'NO [TRYCREATE] No such folder'}`)
        }
      }
    })
    if (!upgraded) say(`* OK [${capabilities}] ready`)
  }

  const server = (starttls ? createPlainServer(serve) : createServer(loopbackCertificate(), serve)).listen(
    0,
    '127.0.0.1',
  )
  await once(server, 'listening')
  return {
    state,
    port: server.address().port,
    username: 'agent',
    ca: loopbackCertificate().cert,
    deliver: async (source, folder = 'INBOX') => folders[folder].push(Buffer.from(source)),
    count: async (folder) => folders[folder].length,
    /** Only a mailbox opened with SELECT can mark mail as read, and this server opens none so. */
    seen: async () => state.commands.filter((command) => /^SELECT|STORE/.test(command)).length,
    /** Rebuilds the inbox as a migration does: a new UIDVALIDITY, and UIDs from 1 again. */
    async renumber(keepFrom) {
      folders.INBOX.splice(0, keepFrom)
      state.uidValidity += 1
    },
    async close() {
      for (const socket of sockets) socket.destroy()
      server.close()
    },
  }
}
