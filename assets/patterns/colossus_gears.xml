<?xml version="1.0"?>
<!-- Colossus, phase 2: the works. Cogs grind out, turning opposite ways by turns; the way through is between their
     teeth. A piston of heavy orbs drives at the craft. -->
<bulletml>
  <action label="top_cogs">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="cog"><param>1</param></actionRef>
        <actionRef label="cog"><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>

  <!-- $1 is the way that it turns. -->
  <action label="cog">
    <fire>
      <direction type="sequence">7</direction><speed>1.1</speed><bulletRef label="post"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>10</times>
      <action>
        <actionRef label="edge">
          <param>1+3*$rank</param><param>1+3*$rank</param><param>0</param><param>$1</param>
        </actionRef>
        <actionRef label="edge"><param>8</param><param>2</param><param>0.2</param><param>$1</param></actionRef>
        <actionRef label="edge"><param>14</param><param>14+2*$rank</param><param>0</param><param>$1</param></actionRef>
        <actionRef label="edge"><param>8</param><param>2</param><param>-0.2</param><param>$1</param></actionRef>
        <actionRef label="edge">
          <param>1+3*$rank</param><param>1+3*$rank</param><param>0</param><param>$1</param>
        </actionRef>
        <fire>
          <direction type="sequence">0</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="post"><param>$1</param></bulletRef>
        </fire>
        <fire>
          <direction type="sequence">16-8*$rank</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="post"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
    <wait>190-90*$rank</wait>
  </action>

  <!-- $1 bricks, over $2 degrees, gaining $3 in speed. -->
  <action label="edge">
    <repeat>
      <times>$1</times>
      <action>
        <fire>
          <direction type="sequence">$2/$1</direction>
          <speed type="sequence">$3/$1</speed>
          <bulletRef label="brick"><param>$4</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>

  <action label="grind">
    <changeDirection><direction type="relative">30*$1</direction><term>120</term></changeDirection>
  </action>

  <action label="top_piston">
    <wait>60</wait>
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="aim">0</direction><speed>0.4</speed><bulletRef label="orb"/></fire>
        <repeat>
          <times>2+2*$rank</times>
          <action>
            <wait>14</wait>
            <fire><direction type="sequence">0</direction><speed>0.4</speed><bulletRef label="orb"/></fire>
          </action>
        </repeat>
        <wait>150-60*$rank</wait>
      </action>
    </repeat>
  </action>

  <bullet label="brick" look="pellet red 0.66" life="580">
    <action>
      <actionRef label="grind"><param>$1</param></actionRef>
    </action>
  </bullet>

  <bullet label="post" look="orb amber 0.9" life="580">
    <action>
      <actionRef label="grind"><param>$1</param></actionRef>
    </action>
  </bullet>

  <bullet label="orb" look="orb violet 2.4" life="420">
    <action>
      <wait>40</wait>
      <changeSpeed><speed>1.8+0.5*$rank</speed><term>80</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
