<?xml version="1.0"?>
<!-- Turret: an aimed fan of amber dashes. Step between two of its ribs. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">-14-14*$rank</direction><speed>1.7+0.6*$rank</speed><bulletRef label="dash"/></fire>
    <actionRef label="rib"/>
    <repeat>
      <times>2+4*$rank</times>
      <action>
        <fire>
          <direction type="sequence">(28+28*$rank)/(2+4*$rank)</direction>
          <speed>1.7+0.6*$rank</speed>
          <bulletRef label="dash"/>
        </fire>
        <actionRef label="rib"/>
      </action>
    </repeat>
    <wait>150-60*$rank</wait>
  </action>

  <action label="rib">
    <repeat>
      <times>3+2*$rank</times>
      <action>
        <fire>
          <direction type="sequence">0</direction><speed type="sequence">0.09</speed><bulletRef label="dash"/>
        </fire>
      </action>
    </repeat>
  </action>

  <bullet label="dash" look="rice amber 0.44" life="340"/>
</bulletml>
