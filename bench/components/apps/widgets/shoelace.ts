import '@shoelace-style/shoelace/dist/themes/light.css'
import '@shoelace-style/shoelace/dist/components/badge/badge.js'
import '@shoelace-style/shoelace/dist/components/button/button.js'
import '@shoelace-style/shoelace/dist/components/details/details.js'
import '@shoelace-style/shoelace/dist/components/input/input.js'
import '@shoelace-style/shoelace/dist/components/option/option.js'
import '@shoelace-style/shoelace/dist/components/select/select.js'
import '@shoelace-style/shoelace/dist/components/switch/switch.js'
import '@shoelace-style/shoelace/dist/components/tab/tab.js'
import '@shoelace-style/shoelace/dist/components/tab-group/tab-group.js'
import '@shoelace-style/shoelace/dist/components/tab-panel/tab-panel.js'
import '@shoelace-style/shoelace/dist/components/tag/tag.js'
import '@shoelace-style/shoelace/dist/components/tree/tree.js'
import '@shoelace-style/shoelace/dist/components/tree-item/tree-item.js'
import { root } from '../api'

root.innerHTML = `
  <sl-tab-group style="width: 600px">
    <sl-tab slot="nav" panel="general">General</sl-tab>
    <sl-tab slot="nav" panel="advanced">Advanced</sl-tab>
    <sl-tab-panel name="general">
      <sl-input id="password" type="password" label="Password" value="secret" password-toggle></sl-input>
      <sl-select id="language" label="Language" value="en">
        <sl-option value="en">English</sl-option>
        <sl-option value="de">German</sl-option>
      </sl-select>
      <p><sl-switch>Dark mode</sl-switch></p>
      <p><sl-tag removable>Urgent</sl-tag> <sl-tag removable>Backend</sl-tag></p>
      <sl-button>Requests <sl-badge pill>30</sl-badge></sl-button>
      <sl-tree>
        <sl-tree-item expanded>Documents
          <sl-tree-item id="photos">Photos</sl-tree-item>
          <sl-tree-item>Letters</sl-tree-item>
        </sl-tree-item>
      </sl-tree>
      <sl-details summary="Danger zone">Nothing here.</sl-details>
    </sl-tab-panel>
    <sl-tab-panel name="advanced">More.</sl-tab-panel>
  </sl-tab-group>`
