import '@ionic/core/css/ionic.bundle.css'
import { initialize, toastController } from '@ionic/core/components'
import { defineCustomElement as app } from '@ionic/core/components/ion-app.js'
import { defineCustomElement as backButton } from '@ionic/core/components/ion-back-button.js'
import { defineCustomElement as button } from '@ionic/core/components/ion-button.js'
import { defineCustomElement as buttons } from '@ionic/core/components/ion-buttons.js'
import { defineCustomElement as content } from '@ionic/core/components/ion-content.js'
import { defineCustomElement as header } from '@ionic/core/components/ion-header.js'
import { defineCustomElement as input } from '@ionic/core/components/ion-input.js'
import { defineCustomElement as route } from '@ionic/core/components/ion-route.js'
import { defineCustomElement as router } from '@ionic/core/components/ion-router.js'
import { defineCustomElement as routerOutlet } from '@ionic/core/components/ion-router-outlet.js'
import { defineCustomElement as select } from '@ionic/core/components/ion-select.js'
import { defineCustomElement as selectOption } from '@ionic/core/components/ion-select-option.js'
import { defineCustomElement as title } from '@ionic/core/components/ion-title.js'
import { defineCustomElement as toast } from '@ionic/core/components/ion-toast.js'
import { defineCustomElement as toolbar } from '@ionic/core/components/ion-toolbar.js'
import { defaultMethod, isEmail, methods, offersText, requestReset, root } from './api'

// Ionic's style sheet hides the body until this class says that the elements are defined one by one.
document.documentElement.classList.add('ion-ce')
initialize()
for (const define of [
  app,
  backButton,
  button,
  buttons,
  content,
  header,
  input,
  routerOutlet,
  route,
  router,
  select,
  selectOption,
  title,
  toast,
  toolbar,
])
  define()

class SignIn extends HTMLElement {
  connectedCallback() {
    this.innerHTML = `
      <ion-header><ion-toolbar><ion-title>Sign in</ion-title></ion-toolbar></ion-header>
      <ion-content class="ion-padding">
        <form onsubmit="return false">
          <ion-input type="email" label="Email" label-placement="floating"></ion-input>
          <ion-input type="password" label="Password" label-placement="floating"></ion-input>
          <ion-button type="submit" expand="block">Sign in</ion-button>
          <ion-button href="#/recover" fill="clear" expand="block">Forgot password?</ion-button>
        </form>
      </ion-content>`
  }
}

const methodSelect = `
  <ion-select label="Send by" label-placement="floating" value="${defaultMethod}">
    ${methods.map(({ value, label }) => `<ion-select-option value="${value}">${label}</ion-select-option>`).join('')}
  </ion-select>`

class ForgotPassword extends HTMLElement {
  connectedCallback() {
    this.innerHTML = `
      <ion-header>
        <ion-toolbar>
          <ion-buttons slot="start"><ion-back-button default-href="/"></ion-back-button></ion-buttons>
          <ion-title>Reset password</ion-title>
        </ion-toolbar>
      </ion-header>
      <ion-content class="ion-padding">
        <form novalidate>
          <ion-input type="email" fill="solid" label="Email" label-placement="floating"
            helper-text="The address that you signed up with" error-text="Invalid email"></ion-input>
          ${offersText ? methodSelect : ''}
          <ion-button type="submit" expand="block" disabled>Send reset link</ion-button>
        </form>
      </ion-content>`
    const email = this.querySelector('ion-input') as HTMLIonInputElement
    const send = this.querySelector('ion-button') as HTMLIonButtonElement
    email.addEventListener('ionBlur', () => email.classList.add('ion-touched'))
    email.addEventListener('ionInput', () => {
      send.disabled = !isEmail(String(email.value))
      email.classList.toggle('ion-invalid', send.disabled)
      email.classList.toggle('ion-valid', !send.disabled)
    })
    this.addEventListener('submit', async (event) => {
      event.preventDefault()
      send.disabled = true
      const method = this.querySelector('ion-select')?.value ?? defaultMethod
      const { message } = await requestReset(String(email.value), method)
      send.disabled = false
      await (await toastController.create({ message, duration: 3000 })).present()
    })
  }
}

customElements.define('page-sign-in', SignIn)
customElements.define('page-forgot-password', ForgotPassword)
root.innerHTML = `
  <ion-app>
    <ion-router>
      <ion-route url="/" component="page-sign-in"></ion-route>
      <ion-route url="/recover" component="page-forgot-password"></ion-route>
    </ion-router>
    <ion-router-outlet></ion-router-outlet>
  </ion-app>`
