<?xml version="1.0"?>
<!-- Sentinel: heavy rings of six arcs. The doors of each face the arcs of the last, and an aimed orb goes with it.
     -->
<bulletml>
  <action label="top">
    <actionRef label="ring"><param>0</param></actionRef>
    <actionRef label="ring"><param>30</param></actionRef>
  </action>

  <action label="ring">
    <fire><direction type="aim">0</direction><speed>1.6+0.4*$rank</speed><bulletRef label="orb"/></fire>
    <fire><direction type="absolute">$1</direction><speed>1.3+0.3*$rank</speed><bulletRef label="bead"/></fire>
    <repeat>
      <times>6</times>
      <action>
        <repeat>
          <times>10+12*$rank</times>
          <action>
            <fire>
              <direction type="sequence">(36+12*$rank)/(10+12*$rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="bead"/>
            </fire>
          </action>
        </repeat>
        <fire>
          <direction type="sequence">24-12*$rank</direction><speed type="sequence">0</speed><bulletRef label="bead"/>
        </fire>
      </action>
    </repeat>
    <wait>140-60*$rank</wait>
  </action>

  <bullet label="bead" look="pellet magenta 0.65" life="430"/>
  <bullet label="orb" look="orb violet 1.5" life="360"/>
</bulletml>
