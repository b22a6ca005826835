import type { Section } from '../../commands/declaration.ts'

export const agents = {
  title: 'For agents',
  topics: {
    docs: { summary: "The manual, and an agent's whole contract", example: 'docs agents' },
    prompt: { summary: 'The instructions for one of the five tasks', example: 'prompt daily --raw' },
    batch: { summary: 'Several commands as one transaction', example: 'batch day.json --dry-run' },
    mcp: { summary: 'Serve the journal to an MCP client', example: 'mcp --read-only' },
  },
  commands: {
    'docs agents': () => import('../../commands/docs/agents.ts'),
    'docs list': () => import('../../commands/docs/list.ts'),
    'docs search': () => import('../../commands/docs/search.ts'),
    'docs sections': () => import('../../commands/docs/sections.ts'),
    'docs read': () => import('../../commands/docs/read.ts'),
    'docs schema': () => import('../../commands/docs/schema.ts'),
    'note context': () => import('../../commands/note/context.ts'),
    'note rewrite': () => import('../../commands/note/rewrite.ts'),
    'note resolve': () => import('../../commands/note/resolve.ts'),
    prompt: () => import('../../commands/prompt.ts'),
    batch: () => import('../../commands/batch.ts'),
    mcp: () => import('../../commands/mcp.ts'),
  },
} satisfies Section
