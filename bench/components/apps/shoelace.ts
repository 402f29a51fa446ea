import '@shoelace-style/shoelace/dist/themes/light.css'
import '@shoelace-style/shoelace/dist/components/alert/alert.js'
import '@shoelace-style/shoelace/dist/components/button/button.js'
import '@shoelace-style/shoelace/dist/components/card/card.js'
import '@shoelace-style/shoelace/dist/components/dialog/dialog.js'
import '@shoelace-style/shoelace/dist/components/input/input.js'
import '@shoelace-style/shoelace/dist/components/option/option.js'
import '@shoelace-style/shoelace/dist/components/select/select.js'
import type { SlButton, SlDialog } from '@shoelace-style/shoelace'
import { defaultMethod, type Method, methods, offersText, requestReset, root } from './api'

const methodSelect = `
  <sl-select name="method" label="Send by" value="${defaultMethod}" hoist>
    ${methods.map(({ value, label }) => `<sl-option value="${value}">${label}</sl-option>`).join('')}
  </sl-select>`

root.innerHTML = `
  <style>
    body { font-family: var(--sl-font-sans) }
    sl-card { display: block; max-width: 400px; margin: 64px auto }
    form { display: grid; gap: var(--sl-spacing-medium) }
  </style>
  <sl-card>
    <h1 slot="header">Sign in</h1>
    <form onsubmit="return false">
      <sl-input name="email" type="email" label="Email" required></sl-input>
      <sl-input name="password" type="password" label="Password" password-toggle required></sl-input>
      <sl-button type="submit" variant="primary">Sign in</sl-button>
      <sl-button id="forgot" variant="text">Forgot password?</sl-button>
    </form>
  </sl-card>
  <sl-dialog label="Reset your password">
    <form id="reset">
      <sl-input name="email" type="email" label="Email" help-text="We will send you a link." autofocus clearable required></sl-input>
      ${offersText ? methodSelect : ''}
    </form>
    <sl-button id="send" slot="footer" type="submit" form="reset" variant="primary">Send link</sl-button>
  </sl-dialog>`

const dialog = root.querySelector('sl-dialog') as SlDialog
const form = root.querySelector('#reset') as HTMLFormElement
const send = root.querySelector('#send') as SlButton

root.querySelector('#forgot')?.addEventListener('click', () => dialog.show())
form.addEventListener('submit', async (event) => {
  event.preventDefault()
  const data = new FormData(form)
  send.loading = true
  const answer = await requestReset(String(data.get('email')), (data.get('method') ?? defaultMethod) as Method)
  send.loading = false
  dialog.hide()
  const alert = Object.assign(document.createElement('sl-alert'), {
    variant: answer.ok ? 'success' : 'danger',
    closable: true,
    duration: 3000,
    textContent: answer.message,
  })
  document.body.append(alert)
  alert.toast()
})
