<?xml version="1.0"?>
<!-- Lancer: an arrowhead that hangs for a moment, then flies faster and faster. -->
<bulletml>
  <action label="top">
    <fire>
      <direction type="aim">0</direction><speed>0.7</speed><bulletRef label="barb"><param>0</param></bulletRef>
    </fire>
    <actionRef label="pair"><param>1</param></actionRef>
    <actionRef label="pair"><param>2</param></actionRef>
    <actionRef label="pair"><param>3</param></actionRef>
    <wait>170-80*$rank</wait>
  </action>

  <action label="pair">
    <wait>3</wait>
    <fire><direction type="aim">$1*(0.8+0.8*$rank)</direction><speed>0.7</speed><bulletRef label="barb"/></fire>
    <fire><direction type="aim">-$1*(0.8+0.8*$rank)</direction><speed>0.7</speed><bulletRef label="barb"/></fire>
  </action>

  <bullet label="barb" look="rice magenta 0.55" life="250">
    <action>
      <wait>20</wait>
      <changeSpeed><speed>2.6+1.2*$rank</speed><term>60</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
