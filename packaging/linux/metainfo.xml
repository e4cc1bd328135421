<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.intentguardian.IntentGuardian</id>
  <name>Intent Guardian</name>
  <summary>Leads you back to work that an interruption made you forget</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Intent Guardian sits in the tray and watches which window is in front. When an interruption
      made you forget a task, it says so, and one click takes you back.
    </p>
    <p>
      It also keeps reminders written in plain words, and delivers them by priority, with quiet
      hours. What it sees stays on your computer.
    </p>
  </description>
  <launchable type="desktop-id">intent-guardian.desktop</launchable>
  <provides>
    <binary>guardian</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.1.0" date="{date}">
      <description>
        <ul>
          <li>An optional browser extension tells whether a reply was sent.</li>
          <li>It keeps you on a stated focus, and brings a whole task back.</li>
          <li>Reminders warn ahead, and lists come in from other to-do apps.</li>
          <li>Insights proposes what to change.</li>
          <li>It takes less processor time, and the download is smaller.</li>
        </ul>
      </description>
    </release>
    <release version="1.0.0" date="2026-12-25">
      <description>
        <ul>
          <li>The first release.</li>
        </ul>
      </description>
    </release>
  </releases>
</component>
