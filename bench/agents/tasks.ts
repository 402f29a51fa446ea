// The four tasks. Both servers take the same steps.

import { deepEqual } from 'node:assert/strict'
import { type App, email, password, post, user, type Wanted } from './lab.ts'

export type Values = Record<string, string>

export interface Step {
  action: 'click' | 'type' | 'select' | 'check'
  /** For surefoot: words, or else how its outline shows the control, whose ref is then used. */
  target: string | { shown: string }
  /** For Playwright: what comes before the element's ref in its snapshot. */
  node: RegExp
  value?: string
  /** For Playwright: the option's node, in a dropdown that the page draws itself. */
  option?: RegExp
  commit?: boolean
}

export interface Task extends Wanted {
  path: string
  seed?: (app: App) => Promise<void>
  /** The steps, in the groups that an agent can send without seeing another page. The first group signs in. */
  pages: (values: Values) => Step[][]
  /** A text that the last page shows. */
  confirmation: string
  /** The flow is taught with the first, and replayed with the others. */
  values: Values[]
  /** The value that is made unique for each run, so that the data shows that very run. */
  unique: string
  /** Throws unless the app's database shows the result. */
  verify: (app: App, values: Values) => void
  /** A page to start from with a saved sign-in, and a text that it shows. */
  signedIn?: { path: string; confirmation: string }
}

const type = (target: Step['target'], node: RegExp, value = ''): Step => ({ action: 'type', target, node, value })
const click = (target: Step['target'], node: RegExp, more?: Partial<Step>): Step => ({
  action: 'click',
  target,
  node,
  ...more,
})
const commit = { commit: true }

const roundup: Task = {
  app: 'roundup',
  database: 'tracker/db/db',
  path: '/',
  pages: (v) => [
    [
      type({ shown: 'textbox "Login"' }, /text: Login\n.*textbox/, user),
      type({ shown: 'password' }, /text: Login\n.*\n.*textbox/, password),
      click({ shown: 'button "Login"' }, /button "Login"/),
    ],
    [click('Create New, under Issues', /link "Create New"/)],
    [
      type('Title', /"Title".*\n.*\n.*textbox/, v.TITLE),
      { action: 'select', target: 'Priority', node: /combobox/, value: v.PRIORITY },
      type('Change Note', /"Change Note".*\n.*\n.*textbox/, v.NOTE),
      click('Submit New Entry', /button "Submit New Entry"/, commit),
    ],
  ],
  confirmation: 'created',
  values: [
    { TITLE: 'Printer jams', PRIORITY: 'urgent', NOTE: 'Tray two, again' },
    { TITLE: 'Search', PRIORITY: 'bug', NOTE: 'Größe 日本語' },
    { TITLE: 'x', PRIORITY: 'wish', NOTE: 'Submit New Entry' },
  ],
  unique: 'TITLE',
  verify: (app, v) => {
    const sql = `select p._name, m._summary from _issue i join _priority p on p.id = i._priority
      join issue_messages l on l.nodeid = i.id join _msg m on m.id = l.linkid where i._title = ?`
    deepEqual(app.query(sql, v.TITLE), [[v.PRIORITY, v.NOTE]])
  },
}

const gitea: Task = {
  app: 'gitea',
  database: 'data/gitea.db',
  path: '/user/login',
  seed: async ({ url }) => {
    const basic = `Basic ${btoa(`${user}:${password}`)}`
    for (const name of ['notes', 'notes-old', 'explore']) await post(`${url}/api/v1/user/repos`, { name }, basic)
  },
  pages: (v) => [
    [
      type('Username or Email Address', /textbox "Username or Email Address/, user),
      type('Password', /textbox "Password"/, password),
      click('Sign In', /button "Sign In"/),
    ],
    [click(v.REPOSITORY, new RegExp(`link "${v.REPOSITORY}"`))],
    [click({ shown: 'link "Issues' }, /link "Code[\s\S]*?link "Issues/)],
    [click({ shown: 'link "New Issue"' }, /link "New Issue"/)],
    [
      type('Title', /textbox "Title"/, v.TITLE),
      type({ shown: 'textbox "Leave a comment"' }, /textbox "Leave a comment"/, v.BODY),
      click('Create Issue', /button "Create Issue"/, commit),
    ],
  ],
  confirmation: 'Close Issue',
  values: [
    { REPOSITORY: 'mary/notes', TITLE: 'Printer jams', BODY: 'Tray two, again' },
    { REPOSITORY: 'mary/explore', TITLE: 'Labels', BODY: 'Größe 日本語' },
    { REPOSITORY: 'mary/notes', TITLE: 'é', BODY: '7' },
  ],
  unique: 'TITLE',
  verify: (app, v) => {
    const sql = `select r.owner_name || '/' || r.name, i.content from issue i
      join repository r on r.id = i.repo_id where i.name = ?`
    deepEqual(app.query(sql, v.TITLE), [[v.REPOSITORY, v.BODY]])
  },
  signedIn: { path: '/', confirmation: 'Repositories' },
}

const django: Task = {
  app: 'django',
  database: 'db.sqlite3',
  path: '/admin/',
  seed: async (app) => {
    for (const name of ['carol', 'al', 'alan', 'zoë', 'users']) {
      app.query(
        `insert into auth_user (password, is_superuser, username, first_name, last_name, email, is_staff, is_active, date_joined)
         values ('!', 0, ?, '', '', '', 0, 1, '2026-01-01 00:00:00')`,
        name,
      )
    }
  },
  pages: (v) => [
    [
      type('Username', /textbox "Username:"/, user),
      type('Password', /textbox "Password:"/, password),
      click('Log in', /button "Log in"/),
    ],
    [click('Users', /link "Users"/)],
    [click({ shown: `link "${v.USER}"` }, new RegExp(`link "${v.USER}"`))],
    [
      type({ shown: 'textbox "First name:"' }, /textbox "First name:"/, v.FIRST),
      type('Last name', /textbox "Last name:"/, v.LAST),
      { action: 'check', target: 'Staff status', node: /checkbox "Staff status"/ },
      click({ shown: 'button "Save"' }, /button "Save"/, commit),
    ],
  ],
  confirmation: 'was changed successfully',
  values: [
    { USER: 'carol', FIRST: 'Caroline', LAST: 'Smith' },
    { USER: 'al', FIRST: 'A', LAST: 'Save' },
    { USER: 'users', FIRST: 'Users', LAST: 'al' },
    { USER: 'zoë', FIRST: 'Zoë', LAST: '山田' },
  ],
  unique: 'LAST',
  verify: (app, v) => {
    const sql = 'select username, first_name, is_staff from auth_user where last_name = ?'
    deepEqual(app.query(sql, v.LAST), [[v.USER, v.FIRST, 1]])
  },
}

/** Another column may have the same text. */
const cellAfterID = (text: string) =>
  new RegExp(`button "Copy to clipboard".*\\n(?:(?!.*- cell).*\\n)*.*- cell "${text}"`)

const pocketbase: Task = {
  app: 'pocketbase',
  release: 'pocketbase-newer',
  database: 'data/data.db',
  path: '/_/',
  seed: async ({ url }) => {
    const api = `${url}/api/collections`
    const { token } = await post(`${api}/_superusers/auth-with-password`, { identity: email, password })
    const fields = [
      { name: 'sku', type: 'text' },
      { name: 'note', type: 'text' },
      { name: 'stock', type: 'number' },
      { name: 'status', type: 'select', values: ['draft', 'live', 'retired'], maxSelect: 1 },
    ]
    await post(api, { name: 'products', fields }, token)
    for (const sku of ['1002', '7', '17', '70', 'Zoë', 'note']) await post(`${api}/products/records`, { sku }, token)
  },
  pages: (v) => [
    [
      type('Email', /textbox "Email/, email),
      type('Password', /textbox "Password/, password),
      click('Login', /button "Login/),
    ],
    [click({ shown: 'link "products"' }, /link "products"/)],
    [click(v.SKU, cellAfterID(v.SKU))],
    [
      type('note', /textbox ".*note"/, v.NOTE),
      type('stock', /spinbutton/, v.STOCK),
      {
        action: 'select',
        target: 'status',
        node: /status\n.*\n.*button/,
        value: v.STATUS,
        option: new RegExp(`menuitem "${v.STATUS}"`),
      },
      click('Save changes', /button "Save changes"/, commit),
    ],
  ],
  confirmation: 'Successfully updated record',
  values: [
    { SKU: '1002', NOTE: 'back in May', STOCK: '41', STATUS: 'live' },
    { SKU: '7', NOTE: 'é', STOCK: '17', STATUS: 'retired' },
    { SKU: '17', NOTE: 'Save changes', STOCK: '7', STATUS: 'draft' },
    { SKU: 'note', NOTE: '日本語', STOCK: '3', STATUS: 'live' },
  ],
  unique: 'NOTE',
  verify: (app, v) => {
    const sql = 'select sku, stock, status from products where note = ?'
    deepEqual(app.query(sql, v.NOTE), [[v.SKU, Number(v.STOCK), v.STATUS]])
  },
}

export const tasks = [roundup, gitea, django, pocketbase]
