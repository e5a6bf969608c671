<?xml version="1.0"?>
<!-- Sentinel: two rings of amber rice that wheel opposite ways and weave through each other. -->
<bulletml>
  <action label="top">
    <wait>50</wait>
    <repeat>
      <times>3</times>
      <action>
        <fire>
          <direction type="aim">0</direction><speed>1.5</speed><bulletRef label="grain"><param>1</param></bulletRef>
        </fire>
        <repeat>
          <times>7+12*$rank</times>
          <action>
            <fire>
              <direction type="sequence">360/(8+12*$rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="grain"><param>1</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <fire>
          <direction type="aim">0</direction><speed>1.5</speed><bulletRef label="grain"><param>-1</param></bulletRef>
        </fire>
        <repeat>
          <times>7+12*$rank</times>
          <action>
            <fire>
              <direction type="sequence">360/(8+12*$rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="grain"><param>-1</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>5</wait>
      </action>
    </repeat>
    <wait>210-110*$rank</wait>
  </action>

  <bullet label="grain" look="rice amber 0.5" life="400">
    <action>
      <changeDirection><direction type="relative">60*$1</direction><term>160</term></changeDirection>
    </action>
  </bullet>
</bulletml>
