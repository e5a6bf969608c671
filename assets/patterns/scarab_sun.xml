<?xml version="1.0"?>
<!-- Scarab, phase 3: the winged sun. Wings of amber feathers beat out from either side and sweep forwards, and a
     sun is rolled at the craft, throwing off a spiral of sparks. -->
<bulletml>
  <action label="top_wings">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="wing"><param>1</param></actionRef>
        <actionRef label="wing"><param>-1</param></actionRef>
        <wait>190-90*$rank</wait>
      </action>
    </repeat>
  </action>

  <!-- $1 is the side. The feathers keep apart, and each bends on its way. -->
  <action label="wing">
    <fire>
      <direction type="aim">$1*22</direction><speed>1.2</speed><bulletRef label="barb"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>8+4*$rank</times>
      <action>
        <repeat>
          <times>16</times>
          <action>
            <fire>
              <direction type="sequence">-$1*0.6</direction>
              <speed type="sequence">0.03</speed>
              <bulletRef label="barb"><param>$1</param></bulletRef>
            </fire>
            <fire>
              <direction type="sequence">$1*1.2</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="down"><param>$1</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <fire>
          <direction type="sequence">$1*(165/(8+4*$rank)-9.6)</direction>
          <speed>1.2</speed>
          <bulletRef label="barb"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>

  <action label="top_suns">
    <wait>50</wait>
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="aim">0</direction><speed>1.2</speed><bulletRef label="sun"/></fire>
        <wait>200-50*$rank</wait>
      </action>
    </repeat>
  </action>

  <bullet label="sun" look="orb red 3.2" life="500">
    <action>
      <wait>30</wait>
      <repeat>
        <times>20</times>
        <action>
          <repeat>
            <times>8</times>
            <action>
              <fire>
                <direction type="sequence">360/(2+2*$rank)+7</direction><speed>0.6</speed><bulletRef label="spark"/>
              </fire>
              <repeat>
                <times>1+2*$rank</times>
                <action>
                  <fire>
                    <direction type="sequence">360/(2+2*$rank)</direction>
                    <speed type="sequence">0</speed>
                    <bulletRef label="spark"/>
                  </fire>
                </action>
              </repeat>
              <wait>3</wait>
            </action>
          </repeat>
          <wait>30-12*$rank</wait>
        </action>
      </repeat>
    </action>
  </bullet>

  <bullet label="barb" look="rice amber 0.48" life="480">
    <action>
      <changeDirection><direction type="relative">-48*$1</direction><term>200</term></changeDirection>
    </action>
  </bullet>

  <bullet label="down" look="pellet amber 0.3" life="480">
    <action>
      <changeDirection><direction type="relative">-48*$1</direction><term>200</term></changeDirection>
    </action>
  </bullet>

  <bullet label="spark" look="pellet red 0.45" life="170"/>
</bulletml>
